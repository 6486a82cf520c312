# Compiles the core and the glue to WebAssembly. js/build runs this file from the repository's root.
CLANG ?= clang
OUT := build/js

# The package has no bindings for these layers.
UNUSED := src/engine/% src/input/% src/pilot/%
CORE := $(patsubst %.c,$(OUT)/%.o,$(filter-out $(UNUSED),$(sort $(shell find src -name '*.c'))))
# The build runs these programs to describe the C types to JavaScript. They are not in the package.
PRINTERS := layout fields
PRINTER_OBJECTS := $(PRINTERS:%=$(OUT)/js/glue/%.o)
GLUE := $(filter-out $(PRINTER_OBJECTS),$(patsubst %.c,$(OUT)/%.o,$(wildcard js/glue/*.c)))

TARGET := --target=wasm32-wasi $(if $(WASI_SYSROOT),--sysroot=$(WASI_SYSROOT))
FLAGS := $(TARGET) -std=c17 -Iinclude -Isrc -Wall -Wextra -Werror=implicit-function-declaration -flto \
	-msimd128 -msign-ext -mnontrapping-fptoint \
	-ffp-contract=off -fno-math-errno -fno-trapping-math -fno-vectorize -fno-slp-vectorize

# The layers that a walker runs in every tick are compiled for speed, and the others for size.
HOT_LAYERS := base collide mover moves walker world
FOR_SPEED := -O2 -fno-unroll-loops
OPTIMISATION := -Oz
$(foreach layer,$(HOT_LAYERS),$(OUT)/src/$(layer)/%.o): OPTIMISATION := $(FOR_SPEED)
# Link-time optimisation would drop memcpy as unused, before the code generator adds calls to it.
$(OUT)/js/glue/bytes.o: OPTIMISATION := $(FOR_SPEED) -fno-lto

.DELETE_ON_ERROR:
all: $(OUT)/tread.wasm $(PRINTERS:%=$(OUT)/%.wasm)

$(OUT)/%.o: %.c js/wasm.mk
	@mkdir -p $(@D)
	$(CLANG) $(FLAGS) $(OPTIMISATION) -MMD -MP -c $< -o $@

# The stack comes first in memory, so that an overflow traps. Memory stays below 2 GiB, so that every
# address is a positive int32. The function table grows when another controller's file is loaded.
$(OUT)/linked.wasm: $(CORE) $(GLUE)
	$(CLANG) $(TARGET) -mexec-model=reactor $^ -o $@ \
		-Wl,--lto-O2,--stack-first,-z,stack-size=262144,--max-memory=2147483648,--growable-table

# The lowest kilobyte is the far end of the stack, so small offsets can be folded into loads and stores.
$(OUT)/whole.wasm: $(OUT)/linked.wasm
	wasm-opt --strip-dwarf -Oz --low-memory-unused -g $< -o $@

$(OUT)/tread.wasm: $(OUT)/whole.wasm js/tools/split.mjs
	node js/tools/split.mjs $< $(OUT)

$(PRINTERS:%=$(OUT)/%.wasm): $(OUT)/%.wasm: $(OUT)/js/glue/%.o $(CORE)
	$(CLANG) $(TARGET) $^ -o $@

-include $(patsubst %.o,%.d,$(CORE) $(GLUE) $(PRINTER_OBJECTS))

TIDIED := $(patsubst %,tidy-%,$(wildcard js/glue/*.c js/test/*.c))
.PHONY: all tidy $(TIDIED)
tidy: $(TIDIED)
$(TIDIED): tidy-%:
	clang-tidy --quiet --header-filter=js/glue/ $* -- $(FLAGS) -fno-caret-diagnostics

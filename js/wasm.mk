# Compiles the core and the glue to WebAssembly. js/build runs this file from the repository's root.
CLANG ?= clang
OUT := build/js

CORE := $(patsubst %.c,$(OUT)/%.o,$(filter-out src/engine/%,$(sort $(shell find src -name '*.c'))))
TEXT := $(patsubst %,$(OUT)/formats/text/%.o,error list nearest)
# The level library's rules, without its file readers.
READING := $(patsubst %,formats/level/%,base_color.c load.c referenced_file.c fbx/% gltf/% mesh/%)
LEVEL := $(patsubst %.c,$(OUT)/%.o,$(filter-out $(READING),$(sort $(shell find formats/level -name '*.c'))))
GLUE := $(patsubst %.c,$(OUT)/%.o,$(wildcard js/glue/*.c))
# The build runs this program to describe the tunings to JavaScript. It is not in the package.
PRINTER := $(OUT)/js/tools/tunings.o

TARGET := --target=wasm32-wasi $(if $(WASI_SYSROOT),--sysroot=$(WASI_SYSROOT))
FLAGS := $(TARGET) -std=c17 -Iinclude -Isrc -Iformats -D_POSIX_C_SOURCE=200809L \
	-Wall -Wextra -Werror=implicit-function-declaration -flto \
	-msimd128 -msign-ext -mnontrapping-fptoint \
	-ffp-contract=off -fno-math-errno -fno-trapping-math -fno-vectorize -fno-slp-vectorize

# The code that a walker on the ground runs in every tick is compiled for a balance of speed and size, and
# the rest for size alone.
HOT := base/trig collide/kernels/% collide/gather collide/sink% collide/triangle_cache \
	mover/mover mover/collider mover/local_scene mover/planes mover/ground/% mover/move/% \
	walker/walker walker/gaits/walk world/bvh_gather_wasm world/mesh_gather world/world_scene \
	world/height_field
COLD := $(patsubst %,mover/ground/%,one_way flat_foot steps) \
	$(patsubst %,mover/move/%,bounds clip crease in_air look_ahead on_ground settle slide) collide/kernels/kernels_plain
FOR_SPEED := -Os
OPTIMISATION := -Oz
$(filter-out $(COLD:%=$(OUT)/src/%.o),$(filter $(HOT:%=$(OUT)/src/%.o),$(CORE))): OPTIMISATION := $(FOR_SPEED)
# Clang takes `inline` as a reason to copy a function into every caller, which costs 2.5 KB gzipped.
$(CORE): OPTIMISATION += -Dinline= -Wno-unused-function
# Link-time optimisation would drop memcpy as unused, before the code generator adds calls to it.
$(OUT)/js/glue/libc.o: OPTIMISATION := -Oz -fno-lto -fno-builtin
$(OUT)/js/glue/bytes.o: OPTIMISATION := -O2 -fno-unroll-loops -fno-lto

.DELETE_ON_ERROR:
all: $(OUT)/tread.wasm $(OUT)/tunings.txt $(OUT)/headers.json

$(OUT)/%.o: %.c js/wasm.mk
	@mkdir -p $(@D)
	$(CLANG) $(FLAGS) $(OPTIMISATION) -MMD -MP -c $< -o $@

# The stack comes first in memory, so that an overflow traps. Memory stays below 2 GiB, so that every
# address is a positive int32. The function table grows when a part's file is loaded.
# -O0 keeps one string from sharing the end of another, so that each can move to its part.
# The optimised object file and the map say which part needs which data, and where that data is.
$(OUT)/linked.wasm: $(CORE) $(TEXT) $(LEVEL) $(GLUE)
	$(CLANG) $(TARGET) -mexec-model=reactor $^ -o $@ \
		-Wl,-O0,--save-temps,-Map=$(OUT)/linked.map,--lto-O2 \
		-Wl,--stack-first,-z,stack-size=262144,--max-memory=2147483648,--growable-table

# The lowest kilobyte is the far end of the stack, so small offsets can be folded into loads and stores.
$(OUT)/whole.wasm: $(OUT)/linked.wasm
	wasm-opt --strip-dwarf -Oz --low-memory-unused -g $< -o $@

$(OUT)/tread.wasm: $(OUT)/whole.wasm $(OUT)/tunings.txt js/src/core/parts.js \
		$(patsubst %,js/tools/%.mjs,data split symbols wasm-file)
	node js/tools/split.mjs $(OUT)

$(OUT)/tunings.wasm: $(PRINTER) $(TEXT) $(CORE)
	$(CLANG) $(TARGET) $^ -o $@

$(OUT)/tunings.txt: $(OUT)/tunings.wasm
	node --no-warnings tests/portable/wasi.mjs $< >$@

# js/tools/generate.mjs learns the structs, the enums and their comments from clang's syntax tree.
$(OUT)/headers.json: js/glue/glue.h $(wildcard include/tread/*.h include/tread/private/*.h)
	@mkdir -p $(@D)
	$(CLANG) $(TARGET) -Iinclude -fsyntax-only -fparse-all-comments -Xclang -ast-dump=json -x c $< >$@

-include $(patsubst %.o,%.d,$(CORE) $(TEXT) $(LEVEL) $(GLUE) $(PRINTER))

TIDIED := $(patsubst %,tidy-%,$(wildcard js/glue/*.c js/tools/*.c js/test/*.c))
.PHONY: all tidy $(TIDIED)
tidy: $(TIDIED)
$(TIDIED): tidy-%:
	clang-tidy --quiet --header-filter=js/glue/ $* -- $(FLAGS) -fno-caret-diagnostics

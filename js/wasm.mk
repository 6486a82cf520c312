# Compiles the core and the glue to WebAssembly. js/build runs this from the repository's root.
CLANG ?= clang
OUT := build/js

# The package never asks for plain C, so those kernels are left out and their names are SIMD's.
UNUSED := src/engine/% src/input/% src/pilot/% %_plain.c %_sse2.c %_avx2.c %_neon.c
SOURCES := $(filter-out $(UNUSED) js/glue/layout.c js/glue/fields.c,$(wildcard src/*/*.c src/*/*/*.c js/glue/*.c))
OBJECTS := $(SOURCES:%.c=$(OUT)/%.o)

TARGET := --target=wasm32-wasi $(if $(WASI_SYSROOT),--sysroot=$(WASI_SYSROOT))
FLAGS := $(TARGET) -std=c17 -Iinclude -Isrc -Wall -Wextra -Werror=implicit-function-declaration -flto \
	-msimd128 -msign-ext -mnontrapping-fptoint \
	-ffp-contract=off -fno-math-errno -fno-trapping-math -fno-vectorize -fno-slp-vectorize \
	-DTREAD_FIELDS_WITHOUT_WORDS -Dtr_kernels_plain=tr_kernels_wasm -Dtr_bvh_gather_plain=tr_bvh_gather_wasm

# What a walker runs in every tick is compiled for speed, and the rest for size.
HOT := js/glue/bytes src/base/trig src/moves/jump \
	$(addprefix src/collide/,kernels/kernels_wasm triangle_cache query sink) \
	$(addprefix src/mover/,api mover nearby planes rests stride support travel) \
	$(addprefix src/walker/,gaits state walker) \
	$(addprefix src/world/,body_tree mesh bvh_gather_wasm world_scene)
LEVEL := -Oz
$(HOT:%=$(OUT)/%.o): LEVEL := -O2 -fno-unroll-loops
# Calls to memcpy are made after link-time optimisation has dropped what seems unused.
$(OUT)/js/glue/bytes.o: LEVEL += -fno-lto

.DELETE_ON_ERROR:
all: $(OUT)/tread.wasm $(OUT)/layout.wasm $(OUT)/fields.wasm

$(OUT)/%.o: %.c js/wasm.mk
	@mkdir -p $(@D)
	$(CLANG) $(FLAGS) $(LEVEL) -MMD -MP -c $< -o $@

# The stack comes first, so that an overflow traps. Below 2 GiB, an address is a positive int32.
# The linker's own vectorising and inlining add bytes, and no speed. Parts add to the table.
$(OUT)/linked.wasm: $(OBJECTS)
	$(CLANG) $(TARGET) -mexec-model=reactor $^ -o $@ \
		-Wl,--lto-O2,-mllvm,-slp-threshold=1000,-mllvm,-inline-threshold=40 \
		-Wl,--stack-first,-z,stack-size=262144,--max-memory=2147483648,--growable-table

# The lowest kilobyte is the far end of the stack, so offsets below that can go into loads.
$(OUT)/whole.wasm: $(OUT)/linked.wasm
	wasm-opt --strip-dwarf -Oz --const-hoisting --low-memory-unused --zero-filled-memory -g $< -o $@

$(OUT)/tread.wasm: $(OUT)/whole.wasm $(wildcard js/tools/*)
	node js/tools/split.mjs $< $(OUT)

$(OUT)/fields.wasm: js/glue/fields.c $(wildcard src/*/tuning.c src/*/*.h include/tread/*.h) js/wasm.mk
	$(CLANG) $(TARGET) -Iinclude -Isrc $(filter %.c,$^) -o $@

$(OUT)/layout.wasm: $(OUT)/js/glue/layout.o
	$(CLANG) $(TARGET) $< -o $@

-include $(OBJECTS:.o=.d) $(OUT)/js/glue/layout.d

TIDIED := $(patsubst %,tidy-%,$(wildcard js/glue/*.c js/test/*.c))
.PHONY: all tidy $(TIDIED)
tidy: $(TIDIED)
$(TIDIED): tidy-%:
	clang-tidy --quiet --header-filter=js/glue/ $* -- $(FLAGS) -fno-caret-diagnostics

# Short names for the usual jobs. CMake does the work; see CMakePresets.json.
.PHONY: all run picture test test-all bench js godot godot-test godot-demo godot-bench godot-zip install amalgamation clean build/bin/tread build/bin/tread-bench
.NOTPARALLEL:

JOBS := $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local
export GODOT ?= godot

# $(call build,PACKAGE JOBS,CMAKE OPTIONS,TARGETS)
define build
	@tools/packages $(1)
	@cmake --preset release --log-level=WARNING $(2) >/dev/null
	@cmake --build build --target $(3)
endef

all build/bin/tread:
	$(call build,program,,tread-program hello)

run: all
	build/bin/tread play parkour --autopilot

SHOOT := SDL_VIDEODRIVER=offscreen build/bin/tread play --fast --show orbit
FRAMES := build/frames

# Each frame of the animation is the last of a run of its own, since the runs are deterministic. A
# frame lasts three ticks, counted from 1000 so that the names sort.
picture: all
	@tools/packages picture
	$(SHOOT) --replay docs/park.txt --screenshot docs/park.png
	$(SHOOT) parkour --replay docs/figure.txt --screenshot docs/figure.png
	rm -rf $(FRAMES) && mkdir $(FRAMES)
	for tick in $$(seq 1054 3 1435); do \
	    $(SHOOT) parkour --autopilot --size 640x360 --screenshot $(FRAMES)/$$tick.png \
	        --seconds $$(((tick - 1000) * 1000 / 60))e-3 || exit; \
	done
	ffmpeg -v error -framerate 20 -pattern_type glob -i '$(FRAMES)/*.png' \
	    -vf 'split[a][b];[a]palettegen=96[p];[b][p]paletteuse=dither=none' $(FRAMES)/whole.gif
	gifsicle -O3 --lossy=55 $(FRAMES)/whole.gif -o docs/moving.gif

CTEST := ctest --test-dir build --output-on-failure --no-tests=error --progress -j$(JOBS)

# The quick tests take about a minute, and touch every subject.
test:
	$(call build,program test,-DTREAD_TESTS=ON,tests)
	$(CTEST) --label-exclude long

# The long tests are the soaks, the tests in a real window and the other slow cases.
test-all: test
	$(CTEST) --label-regex long

build/bin/tread-bench:
	$(call build,program,-DTREAD_BENCH=ON,tread-bench)

bench: build/bin/tread-bench
	build/bin/tread-bench

js:
	@tools/packages js
	js/build

godot:
	@tools/packages godot
	godot/build

godot-test: godot
	godot/check

godot-demo: godot
	"$(GODOT)" --path "$$(godot/project demo)"

godot-bench: godot
	godot/check --bench

# The addon for every platform, as Godot's asset library wants it. This needs zig.
godot-zip:
	@tools/packages godot
	godot/build --zip

# Not every shell expands the ~ in PREFIX=~/somewhere.
install: destination = $(patsubst ~/%,$(HOME)/%,$(PREFIX))
install:
	$(call build,program,,tread-installed)
	@cmake --preset shared --log-level=WARNING >/dev/null
	@cmake --build build/shared
	cmake --install build --prefix "$(destination)"
	cmake --install build/shared --prefix "$(destination)"

amalgamation:
	tools/amalgamate.py build/amalgamation/tread

clean:
	rm -rf build

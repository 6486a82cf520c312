# Short names for the usual jobs. CMake does the work; see CMakePresets.json.
.PHONY: all run test bench clean build/bin/tread build/bin/tread-bench
.NOTPARALLEL:

JOBS := $(shell getconf _NPROCESSORS_ONLN)

# $(call build,PACKAGE JOBS,CMAKE OPTIONS,TARGETS)
define build
	@scripts/packages $(1)
	@cmake --preset release --log-level=WARNING $(2) >/dev/null
	@cmake --build build --target $(3)
endef

all build/bin/tread:
	$(call build,program,,tread-program hello)

run: all
	build/bin/tread sim --script examples/park-lap.txt --plot build/park-lap.svg >build/park-lap.csv
	@echo "Wrote the trace to build/park-lap.csv and the picture to build/park-lap.svg"

test:
	$(call build,program test,-DTREAD_TESTS=ON,tests)
	ctest --test-dir build --output-on-failure -j$(JOBS)

build/bin/tread-bench:
	$(call build,program bench,-DTREAD_BENCH=ON,tread-bench)

bench: build/bin/tread-bench
	build/bin/tread-bench

clean:
	rm -rf build

# Each fuzz_*.c is a libFuzzer program. The `fuzz` preset instruments the libraries.
add_library(fuzz-support OBJECT support.c)
tread_target(fuzz-support)
target_link_libraries(fuzz-support PUBLIC tread::level)
target_include_directories(fuzz-support PUBLIC ${PROJECT_SOURCE_DIR}/formats ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(fuzz-support PUBLIC _XOPEN_SOURCE=700)

# Clang is slow to optimise the plain kernels under the sanitizers, and they run only on request.
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/collide/kernels/kernels_plain.c TARGET_DIRECTORY tread
  PROPERTIES COMPILE_OPTIONS -O0)

# Tracing the core's comparisons would take half of the time, and they guard no keywords.
target_compile_options(tread PRIVATE -fno-sanitize-coverage=trace-cmp)

file(GLOB targets CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${targets})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  tread_target(${name})
  target_link_libraries(${name} PRIVATE fuzz-support)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()

file(GLOB parts CONFIGURE_DEPENDS calls/*.c)
target_sources(fuzz_calls PRIVATE ${parts})
target_sources(fuzz_encoding PRIVATE encoding_mutator.c ../support/retired_members.c)

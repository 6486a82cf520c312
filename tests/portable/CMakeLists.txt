# The programs behind tools/check-same-bits. As a project of its own, this builds only the core and
# `replay`, with any toolchain.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.21)
  project(tread-portable LANGUAGES C)
  # The optimisation flag is not in CMAKE_C_FLAGS, because clang runs any wasm-opt that it finds if
  # it gets that flag when linking WebAssembly.
  add_compile_options(${OPTIMISATION})
  add_subdirectory(../.. tread)
endif()

set(shared_sources tape.c recording.c replayer.c)
add_executable(replay replay.c hashes.c ${shared_sources})
tread_target(replay)
target_link_libraries(replay PRIVATE tread::tread)

if(TARGET test-support)
  file(GLOB sources CONFIGURE_DEPENDS record/*.c)
  add_executable(record ${sources} ${shared_sources})
  tread_target(record)
  target_link_libraries(record PRIVATE test-support)
  set_target_properties(record replay PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(tests record replay)
endif()

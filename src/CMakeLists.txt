file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
tread_library(tread ${sources})
target_include_directories(tread PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
if(NOT MSVC)
  # Without errno to set, a square root is one instruction. Without traps, so is a choice.
  target_compile_options(tread PRIVATE -fno-math-errno -fno-trapping-math)
  target_compile_definitions(tread PRIVATE TREAD_HAS_EXACT_FLAGS)
  target_link_libraries(tread PUBLIC m)
endif()
if(CMAKE_C_COMPILER_ID MATCHES Clang AND NOT MSVC)
  # Clang does not announce these parts of -ffast-math, so base/exact.h cannot refuse them.
  target_compile_options(tread PRIVATE -fno-associative-math -fno-reciprocal-math -fsigned-zeros)
endif()
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # GCC copies a state with `rep movs`, which is slow to start.
  target_compile_options(tread PRIVATE -mstringop-strategy=libcall -fno-semantic-interposition)
  # GCC copies a vector in 16-byte pieces just after it has stored the vector in 8-byte pieces, which
  # stalls the processor. With this tuning off, GCC copies in 8-byte pieces too.
  include(CheckCCompilerFlag)
  check_c_compiler_flag(-mtune-ctrl=^sse_unaligned_store_optimal TREAD_HAS_TUNE_CTRL)
  if(TREAD_HAS_TUNE_CTRL AND CMAKE_HOST_UNIX) # On Windows, the shell would take the ^ as an escape.
    target_compile_options(tread PRIVATE -mtune-ctrl=^sse_unaligned_store_optimal)
  endif()
endif()

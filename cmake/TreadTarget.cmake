# Applies the settings that all of Tread's own targets share. No setting reaches a project that uses Tread.
function(tread_target target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(MSVC)
    return()
  endif()
  # A fused multiply-add would give other bits on processors that have one.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  if(TREAD_STRICT)
    target_compile_options(${target} PRIVATE
      -Werror -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wundef -Wvla -Wcast-qual -Wformat=2
      $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>)
    if(MINGW)
      # MinGW's own isfinite macro triggers this warning, in a branch that is not taken.
      target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
  endif()
endfunction()

# Adds a library that games link as tread::NAME. BUILD_SHARED_LIBS chooses the library's type, unless
# STATIC comes before the sources.
function(tread_library name)
  string(REPLACE tread-tread tread target tread-${name})
  add_library(${target} ${ARGN})
  add_library(tread::${name} ALIAS ${target})
  tread_target(${target})
  # GCC's vectoriser changes results: see src/base/exact.h.
  target_compile_options(${target} PRIVATE
    $<$<OR:$<COMPILE_LANG_AND_ID:C,GNU>,$<COMPILE_LANG_AND_ID:CXX,GNU>>:-fno-tree-loop-vectorize -fno-tree-slp-vectorize>)
  # States are plain structs whose size may change, so each release has its own SONAME.
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} SOVERSION ${PROJECT_VERSION}
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL SHARED_LIBRARY OR NOT WIN32)
    target_compile_definitions(${target} PRIVATE TREAD_EXPORTING)
  elseif(MSVC)
    # The DLL's import library has the plain name.
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${target}-static)
  endif()
  if(type STREQUAL SHARED_LIBRARY AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    target_link_options(${target} PRIVATE
      "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map")
  endif()
endfunction()

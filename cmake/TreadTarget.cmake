# The settings that all of Tread's own targets share. None reaches a project that uses Tread.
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
  endif()
endfunction()

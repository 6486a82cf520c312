# Stands for a Jolt that was installed only in its Distribution configuration, which has no profiler.
add_library(Jolt::Jolt STATIC IMPORTED)
set_target_properties(Jolt::Jolt PROPERTIES
  IMPORTED_CONFIGURATIONS DISTRIBUTION IMPORTED_LOCATION_DISTRIBUTION ${CMAKE_CURRENT_LIST_FILE})
target_compile_definitions(Jolt::Jolt INTERFACE
  $<$<CONFIG:Release,Distribution>:NDEBUG> $<$<CONFIG:Debug,Release>:JPH_PROFILE_ENABLED> IS_DISTRIBUTION)

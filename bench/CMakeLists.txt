add_executable(tread-bench main.cpp race.cpp crowd.cpp levels.cpp engine_tread.cpp engine_bullet.cpp)
tread_target(tread-bench)
pkg_check_modules(TREAD_BULLET REQUIRED IMPORTED_TARGET bullet)
target_link_libraries(tread-bench PRIVATE tread::level PkgConfig::TREAD_BULLET)

# Each optional peer is a library of its own, so that its compiler flags stay with it.
function(tread_bench_peer name package_target)
  string(TOUPPER ${name} upper)
  add_library(bench-${name} STATIC engine_${name}.cpp)
  tread_target(bench-${name})
  target_link_libraries(bench-${name} PRIVATE tread::tread ${package_target})
  target_link_libraries(tread-bench PRIVATE bench-${name})
  target_compile_definitions(tread-bench PRIVATE HAVE_${upper})
endfunction()

find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
  # Jolt's package picks its definitions by the name of our configuration, but they must match the
  # one that was installed. Distribution is its fastest.
  get_target_property(installed Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if("DISTRIBUTION" IN_LIST installed)
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(REGEX REPLACE "\\$<CONFIG:[^>]*Distribution[^>]*>" "1" definitions "${definitions}")
    string(REGEX REPLACE "\\$<CONFIG:[^>]*>" "0" definitions "${definitions}")
    set_target_properties(Jolt::Jolt PROPERTIES
      INTERFACE_COMPILE_DEFINITIONS "${definitions}" MAP_IMPORTED_CONFIG_RELEASE Distribution)
  endif()
  tread_bench_peer(jolt Jolt::Jolt)
  target_compile_options(bench-jolt PRIVATE -fno-rtti) # as Jolt itself is by default
endif()

find_package(box3d CONFIG QUIET)
if(box3d_FOUND)
  tread_bench_peer(box3d box3d::box3d)
endif()

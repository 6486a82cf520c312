# Finds the physics engines, of which none is required. An engine that the game's CMake has already
# added or found comes before any other.
include(${CMAKE_CURRENT_LIST_DIR}/TreadBullet.cmake)

if(NOT TARGET box3d::box3d)
  find_package(box3d CONFIG QUIET)
endif()

# Jolt's package picks its definitions by the name of this build's configuration, but they must match
# the configuration that was installed. Distribution is Jolt's fastest configuration. A game must get
# no definition of another configuration, such as NDEBUG, so it only loses those that cannot link.
function(_tread_match_installed_jolt)
  get_target_property(installed Jolt::Jolt IMPORTED_CONFIGURATIONS)
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  if(PROJECT_IS_TOP_LEVEL AND "DISTRIBUTION" IN_LIST installed)
    string(REGEX REPLACE "\\$<CONFIG:[^>]*Distribution[^>]*>" "1" definitions "${definitions}")
    string(REGEX REPLACE "\\$<CONFIG:[^>]*>" "0" definitions "${definitions}")
    set_target_properties(Jolt::Jolt PROPERTIES MAP_IMPORTED_CONFIG_RELEASE Distribution)
  elseif(installed STREQUAL "DISTRIBUTION")
    list(FILTER definitions EXCLUDE REGEX "^\\$<\\$<CONFIG:Debug,Release[^>]*>:JPH_[A-Z_]+>$")
  endif()
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
endfunction()

if(TARGET Jolt AND NOT TARGET Jolt::Jolt)
  add_library(Jolt::Jolt ALIAS Jolt)
elseif(NOT TARGET Jolt::Jolt)
  find_package(Jolt CONFIG QUIET)
  if(Jolt_FOUND)
    _tread_match_installed_jolt()
  endif()
endif()

# Jolt has no RTTI by default, and a class that derives from one of Jolt's then links only without it.
function(tread_derives_from_jolt target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-rtti)
  endif()
endfunction()

# Finds the physics engines that are installed. None is required.
pkg_check_modules(TREAD_BULLET IMPORTED_TARGET bullet)
find_package(box3d CONFIG QUIET)

find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
  # Jolt's package picks its definitions by the name of this build's configuration, but they must
  # match the configuration that was installed. Distribution is Jolt's fastest configuration.
  get_target_property(installed Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if("DISTRIBUTION" IN_LIST installed)
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(REGEX REPLACE "\\$<CONFIG:[^>]*Distribution[^>]*>" "1" definitions "${definitions}")
    string(REGEX REPLACE "\\$<CONFIG:[^>]*>" "0" definitions "${definitions}")
    set_target_properties(Jolt::Jolt PROPERTIES
      INTERFACE_COMPILE_DEFINITIONS "${definitions}" MAP_IMPORTED_CONFIG_RELEASE Distribution)
  endif()
endif()

# Installs whatever was built, with a CMake package and pkg-config files. A static and a shared build
# can go into one prefix, and that prefix can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(staging ${PROJECT_BINARY_DIR}/package)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tread)
if(BUILD_SHARED_LIBS)
  set(kind shared)
else()
  set(kind static)
endif()
if(APPLE)
  set(origin @loader_path)
else()
  set(origin $ORIGIN)
endif()

# This target builds only the targets that are installed.
add_custom_target(tread-installed)

# Writes and installs a pkg-config file. The variables of tread_install fill in the template.
function(tread_install_pc)
  set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH to_include ${pc_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  set(requires ${arg_MODULES})
  if(arg_USES)
    get_target_property(used tread::${arg_USES} ALIASED_TARGET)
    list(PREPEND requires "${used} = ${PROJECT_VERSION}")
  endif()
  list(JOIN requires ", " requires)
  list(JOIN arg_PRIVATE_MODULES ", " private_requires)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/tread.pc.in ${staging}/${target}.pc @ONLY)
  install(FILES ${staging}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# Records the dependencies that tread-config.cmake must find first. A shared library loads its own
# private dependencies, so those are recorded only for a static library.
function(tread_install_needs)
  set(modules ${arg_MODULES})
  set(packages ${arg_PACKAGES})
  if(NOT BUILD_SHARED_LIBS)
    list(APPEND modules ${arg_PRIVATE_MODULES})
    list(APPEND packages ${arg_PRIVATE_PACKAGES})
  endif()
  if(arg_FINDER OR arg_PACKAGES)
    set(modules "")
  endif()
  if(arg_FINDER)
    install(FILES ${PROJECT_SOURCE_DIR}/cmake/${arg_FINDER}.cmake DESTINATION ${package_folder})
  endif()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/needs.cmake.in ${staging}/${name}.needs.cmake @ONLY)
  install(FILES ${staging}/${name}.needs.cmake DESTINATION ${package_folder}/${kind})
endfunction()

# Installs tread::NAME, if it was built.
#   USES      The other Tread library that NAME links.
#   MODULES   The pkg-config modules that NAME links as PkgConfig::<AS>.
#   PACKAGES  The CMake packages that NAME links. MODULES are then only for pkg-config.
#   FINDER    A file here that defines FINDER::<AS>, which NAME links. MODULES are then only for pkg-config.
#   CFLAGS    More flags for the Cflags line of NAME's pkg-config file.
#   LIBS      More flags for the Libs line of NAME's pkg-config file.
# The PRIVATE_ forms list what is needed only to link NAME statically.
function(tread_install name description)
  cmake_parse_arguments(arg "" "USES;AS;FINDER;CFLAGS;LIBS;PRIVATE_LIBS"
    "MODULES;PRIVATE_MODULES;PACKAGES;PRIVATE_PACKAGES" ${ARGN})
  if(NOT TARGET tread::${name})
    return()
  endif()
  get_target_property(target tread::${name} ALIASED_TARGET)
  add_dependencies(tread-installed ${target})
  if(arg_USES)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${origin})
  endif()
  install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${target} NAMESPACE tread:: FILE ${name}.cmake DESTINATION ${package_folder}/${kind})
  tread_install_needs()
  # pkg-config cannot find a CMake package, so a library that links one needs MODULES for a pkg-config file.
  if(arg_MODULES OR NOT arg_PACKAGES)
    tread_install_pc()
  endif()
endfunction()

tread_install(tread "${PROJECT_DESCRIPTION}" LIBS -lm)
tread_install(files "Tunings, bindings and scripts for Tread" USES tread
  PRIVATE_MODULES inih AS TREAD_INIH PRIVATE_PACKAGES Iconv)
tread_install(level "Level import for Tread" USES files
  PRIVATE_MODULES assimp draco glu libcjson stb AS TREAD_IMPORTERS
  PRIVATE_PACKAGES meshoptimizer PRIVATE_LIBS "${TREAD_LEVEL_PRIVATE_LIBS}")
tread_install(sdl "SDL2 input for Tread" USES tread MODULES sdl2 AS TREAD_SDL2)
tread_install(sdl3 "SDL3 input for Tread" USES tread PACKAGES SDL3 MODULES sdl3 CFLAGS -DTREAD_SDL3)
tread_install(openxr "OpenXR input for Tread" USES tread MODULES openxr AS TREAD_OPENXR_LOADER)
tread_install(bullet "Bullet as a scene for Tread" USES tread MODULES bullet FINDER TreadBullet AS Bullet)
tread_install(box3d "Box3D as a scene for Tread" USES tread PACKAGES box3d)
tread_install(jolt "Jolt as a scene for Tread" USES tread PACKAGES Jolt)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/tread TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/tread)

# A program that follows one release's docs builds with later releases, except as CHANGELOG.md lists.
write_basic_package_version_file(${staging}/tread-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/tread-config.cmake ${staging}/tread-config-version.cmake
  DESTINATION ${package_folder})

if(TARGET tread-program)
  add_dependencies(tread-installed tread-program)
  install(TARGETS tread-program)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  if(BUILD_SHARED_LIBS)
    set_property(TARGET tread-program APPEND PROPERTY INSTALL_RPATH ${origin}/${to_libraries})
  endif()
  if(TARGET physics-jolt)
    set_property(TARGET tread-program APPEND PROPERTY INSTALL_RPATH ${origin}/${to_libraries}/tread)
    install(TARGETS physics-jolt LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/tread)
  endif()
endif()

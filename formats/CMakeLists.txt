pkg_check_modules(TREAD_INIH REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(TREAD_IMPORTERS REQUIRED IMPORTED_TARGET assimp draco glu libcjson stb)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(Iconv REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c text/*.c)
tread_library(files ${sources})
target_include_directories(tread-files PRIVATE .)
target_link_libraries(tread-files PUBLIC tread::tread PRIVATE PkgConfig::TREAD_INIH Iconv::Iconv)

# Draco has only a C++ interface. Its runtime is named, so that a project in C alone can link.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "c\\+\\+")
list(TRANSFORM cxx_runtime PREPEND -l OUTPUT_VARIABLE cxx_flags)
list(JOIN cxx_flags " " cxx_flags)
set(TREAD_LEVEL_PRIVATE_LIBS "-lmeshoptimizer ${cxx_flags}" PARENT_SCOPE) # for pkg-config

file(GLOB_RECURSE sources CONFIGURE_DEPENDS level/*.c level/*.cpp)
tread_library(level ${sources})
set_target_properties(tread-level PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_definitions(tread-level PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(tread-level PRIVATE .)
target_link_libraries(tread-level PUBLIC tread::files
  PRIVATE PkgConfig::TREAD_IMPORTERS meshoptimizer::meshoptimizer ${cxx_runtime})

if(BUILD_SHARED_LIBS)
  # A shared tread::files does not export its helpers, so tread::level has a hidden copy.
  file(GLOB sources CONFIGURE_DEPENDS text/*.c)
  add_library(tread-text STATIC ${sources})
  tread_target(tread-text)
  set_target_properties(tread-text PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_include_directories(tread-text PRIVATE .)
  target_link_libraries(tread-text PRIVATE tread::tread PkgConfig::TREAD_INIH Iconv::Iconv)
  target_link_libraries(tread-level PRIVATE tread-text)
endif()

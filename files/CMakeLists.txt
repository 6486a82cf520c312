pkg_check_modules(TREAD_INIH REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(TREAD_IMPORTERS REQUIRED IMPORTED_TARGET assimp libcjson stb)
find_package(Iconv REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c text/*.c)
tread_library(files ${sources})
target_include_directories(tread-files PRIVATE .)
target_link_libraries(tread-files PUBLIC tread::tread PRIVATE PkgConfig::TREAD_INIH Iconv::Iconv)

file(GLOB sources CONFIGURE_DEPENDS level/*.c)
tread_library(level ${sources})
target_include_directories(tread-level PRIVATE .)
target_link_libraries(tread-level PUBLIC tread::files PRIVATE PkgConfig::TREAD_IMPORTERS)
if(BUILD_SHARED_LIBS)
  # A shared tread::files does not export its helpers.
  target_sources(tread-level PRIVATE text/error.c text/read.c text/words.c)
  target_link_libraries(tread-level PRIVATE Iconv::Iconv)
endif()

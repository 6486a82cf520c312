pkg_check_modules(TREAD_SDL2 REQUIRED IMPORTED_TARGET sdl2)
tread_library(sdl sdl.c)
target_link_libraries(tread-sdl PUBLIC tread::tread PkgConfig::TREAD_SDL2)

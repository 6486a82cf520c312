# One source gives tread::sdl for SDL2, and tread::sdl3 for SDL3.
function(tread_sdl_adapter name version sdl_target)
  tread_library(${name} sdl.c)
  target_link_libraries(tread-${name} PUBLIC tread::tread ${sdl_target})
  # SDL's own targets have this property too, so CMake refuses a game that mixes the two versions.
  set_target_properties(tread-${name} PROPERTIES
    INTERFACE_SDL_VERSION ${version} COMPATIBLE_INTERFACE_STRING SDL_VERSION)
endfunction()

if(TREAD_SDL OR TREAD_PROGRAM OR TREAD_TESTS)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(TREAD_SDL2 REQUIRED IMPORTED_TARGET sdl2)
  tread_sdl_adapter(sdl SDL2 PkgConfig::TREAD_SDL2)
endif()

# Tread's own build makes both libraries if it can. An SDL3 that the game's CMake has already added
# or found comes before any other.
if(TREAD_SDL3 OR (PROJECT_IS_TOP_LEVEL AND TARGET tread::sdl))
  if(NOT TARGET SDL3::SDL3)
    find_package(SDL3 CONFIG QUIET)
  endif()
  if(TARGET SDL3::SDL3)
    tread_sdl_adapter(sdl3 SDL3 SDL3::SDL3)
    target_compile_definitions(tread-sdl3 PUBLIC TREAD_SDL3)
  elseif(TREAD_SDL3)
    message(FATAL_ERROR "TREAD_SDL3 is on, but SDL3 was not found. Add SDL3 before Tread, or set SDL3_DIR.")
  endif()
endif()

# A game on SDL3, with an installed Tread or with the checkout that TREAD_DIR names.
# tools/check-packages builds a copy of it.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

if(TREAD_DIR)
  set(TREAD_SDL3 ON)
  add_subdirectory(${TREAD_DIR} tread)
else()
  find_package(tread REQUIRED COMPONENTS sdl3 OPTIONAL_COMPONENTS sdl)
endif()

add_executable(game game.c)
target_link_libraries(game PRIVATE tread::sdl3 ${ALSO_LINK})

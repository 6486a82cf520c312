# A game that has Tread as a subproject, and brings its own physics engines. tools/check-packages builds
# a copy of it, in the Debug configuration and without pkg-config.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

if(BULLET_FROM STREQUAL source)
  add_subdirectory(bullet/src/BulletDynamics)
else()
  find_package(Bullet REQUIRED ${BULLET_FROM})
endif()

# A Jolt that is not installed still has flags to watch: this target stands for one in the game's tree.
# If Jolt_DIR is given, the game leaves it to Tread to find Jolt.
if(NOT Jolt_DIR)
  find_package(Jolt CONFIG QUIET)
endif()
if(NOT Jolt_DIR)
  add_library(Jolt INTERFACE)
  target_compile_definitions(Jolt INTERFACE $<$<CONFIG:Release,Distribution>:NDEBUG>)
endif()

set(TREAD_ENGINES ON)
add_subdirectory(${TREAD_DIR} tread EXCLUDE_FROM_ALL)

add_executable(on_bullet ../examples/on_bullet.cpp)
target_link_libraries(on_bullet PRIVATE tread::bullet)

add_library(own_flags OBJECT own_flags.cpp)
target_link_libraries(own_flags PRIVATE tread::jolt)
if(BULLET_FROM STREQUAL source)
  target_link_libraries(own_flags PRIVATE tread::bullet)
  target_compile_definitions(own_flags PRIVATE HAS_BULLET_FROM_SOURCE)
endif()

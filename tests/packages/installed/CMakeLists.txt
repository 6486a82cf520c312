# A game that finds an installed Tread. tools/check-packages builds a copy of it.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

find_package(tread 0.1 REQUIRED ${COMPONENTS})

add_executable(hello ../hello.c)
target_link_libraries(hello PRIVATE tread::tread)

add_executable(extras ../extras.cpp)
target_link_libraries(extras PRIVATE tread::level tread::sdl)

add_executable(on_bullet ../examples/on_bullet.cpp)
target_link_libraries(on_bullet PRIVATE tread::bullet)

foreach(name box3d openxr)
  if(TARGET tread::${name})
    add_executable(on_${name} ../examples/on_${name}.c)
    target_link_libraries(on_${name} PRIVATE tread::${name})
  endif()
endforeach()

if(TARGET tread::jolt)
  # Only compiled, since linking Jolt can take a minute.
  add_library(on_jolt OBJECT ../examples/on_jolt.cpp)
  target_link_libraries(on_jolt PRIVATE tread::jolt)
endif()

# A game that fetches Tread. tools/check-packages builds a copy of it.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

include(FetchContent)
FetchContent_Declare(tread GIT_REPOSITORY ${TREAD_URL} GIT_TAG main)
FetchContent_MakeAvailable(tread)

add_executable(hello ../hello.c)
target_link_libraries(hello PRIVATE tread::tread)

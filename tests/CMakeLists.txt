pkg_check_modules(TREAD_CMOCKA REQUIRED IMPORTED_TARGET cmocka)
pkg_check_modules(TREAD_STB REQUIRED IMPORTED_TARGET stb)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS support/*.c)
add_library(test-support OBJECT ${sources})
tread_target(test-support)
target_link_libraries(test-support PUBLIC
  tread::level physics-fixture PkgConfig::TREAD_CMOCKA PkgConfig::TREAD_STB Threads::Threads)
target_include_directories(test-support PUBLIC ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test-support PUBLIC
  _XOPEN_SOURCE=700
  SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  BIN_DIR="${PROJECT_BINARY_DIR}/bin")

add_custom_target(tests)

# Builds a test program as build/tests/NAME. ctest lists its tests with add_cases.cmake.
function(tread_test name)
  add_executable(${name} ${ARGN})
  tread_target(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name} PRIVATE test-support)
  add_dependencies(tests ${name})
  set_property(TARGET tests APPEND PROPERTY ADD_CASES "add_cases([[$<TARGET_FILE:${name}>]])")
endfunction()

# Adds an entry that ctest shows as skipped, for a test that cannot be built on this machine.
function(tread_skipped_test name reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
endfunction()

# Each SUBJECT/test_NAME.c is a program. The two folders that are left out add their own programs.
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
list(FILTER tests EXCLUDE REGEX "^(frozen|openxr)/")
foreach(source ${tests})
  get_filename_component(name ${source} NAME_WE)
  tread_test(${name} ${source})
endforeach()
add_dependencies(tests tread-program examples)

add_library(virtual-pad MODULE window/virtual_pad.c)
tread_target(virtual-pad)
target_compile_definitions(virtual-pad PRIVATE _GNU_SOURCE)
target_compile_options(virtual-pad PRIVATE -fno-sanitize=all) # The pad is loaded before any sanitizer.
target_link_libraries(virtual-pad PRIVATE tread::sdl)
add_dependencies(test_play virtual-pad)
target_compile_definitions(test_play PRIVATE VIRTUAL_PAD="$<TARGET_FILE:virtual-pad>")
target_sources(test_skeleton PRIVATE ../app/play/figure/postures.c ../app/play/figure/skeleton.c)
target_include_directories(test_skeleton PRIVATE ../app)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND NOT BUILD_SHARED_LIBS)
  target_link_options(test_file_memory PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
  target_compile_definitions(test_file_memory PRIVATE HAS_WRAPPED_MALLOC)
endif()
target_link_libraries(test_input PRIVATE tread::sdl)
if(TARGET net_server)
  add_dependencies(test_net_example net_server net_client)
  target_compile_definitions(test_net_example PRIVATE HAS_ENET)
endif()

# Each engine that is installed has an example, a test of its own kinds of shape, and a test of a game's world.
foreach(name bullet box3d jolt)
  foreach(test shapes_${name} game_${name})
    if(NOT TARGET tread::${name})
      tread_skipped_test(${test} "${name} is not installed")
      continue()
    endif()
    add_executable(${test} engines/${test}.cpp)
    tread_target(${test})
    set_target_properties(${test} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_include_directories(${test} PRIVATE ${PROJECT_SOURCE_DIR}/fixtures/physics)
    target_link_libraries(${test} PRIVATE tread::${name} Threads::Threads)
    if(name STREQUAL jolt)
      tread_derives_from_jolt(${test})
    endif()
    add_dependencies(tests ${test} on_${name})
    add_test(NAME ${test} COMMAND ${test})
  endforeach()
endforeach()

if(TARGET tread::openxr)
  add_subdirectory(openxr)
else()
  tread_skipped_test(test_openxr "the OpenXR loader is not installed")
endif()

add_subdirectory(frozen)
add_subdirectory(portable)

get_target_property(calls tests ADD_CASES)
list(JOIN calls "\n" calls)
set(case_list ${CMAKE_CURRENT_BINARY_DIR}/cases.cmake)
file(GENERATE OUTPUT ${case_list} CONTENT "include([[${CMAKE_CURRENT_SOURCE_DIR}/add_cases.cmake]])\n${calls}\n")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${case_list})

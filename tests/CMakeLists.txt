pkg_check_modules(TREAD_CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(test-support OBJECT ${sources})
tread_target(test-support)
target_link_libraries(test-support PUBLIC tread::level tread-physics PkgConfig::TREAD_CMOCKA Threads::Threads)
target_include_directories(test-support PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test-support PUBLIC
  _XOPEN_SOURCE=700
  SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  BIN_DIR="${PROJECT_BINARY_DIR}/bin")

add_custom_target(tests)
function(tread_test name)
  add_executable(${name} ${ARGN})
  tread_target(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name} PRIVATE test-support)
  add_dependencies(tests ${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

# Each test_*.c is a program.
file(GLOB tests CONFIGURE_DEPENDS test_*.c)
foreach(source ${tests})
  get_filename_component(name ${source} NAME_WE)
  tread_test(${name} ${source})
endforeach()
add_dependencies(tests tread-program examples)

add_library(virtual-pad MODULE window/virtual_pad.c)
tread_target(virtual-pad)
target_compile_definitions(virtual-pad PRIVATE _GNU_SOURCE)
target_compile_options(virtual-pad PRIVATE -fno-sanitize=all) # it is loaded before any sanitizer
target_link_libraries(virtual-pad PRIVATE tread::sdl)
add_dependencies(test_play virtual-pad)
pkg_check_modules(TREAD_STB REQUIRED IMPORTED_TARGET stb)
target_link_libraries(test_play PRIVATE PkgConfig::TREAD_STB)
target_compile_definitions(test_play PRIVATE VIRTUAL_PAD="$<TARGET_FILE:virtual-pad>")
target_link_libraries(test_input PRIVATE tread::sdl)

# For each engine that is installed: its own shapes, and its example.
foreach(name bullet box3d jolt)
  if(TARGET tread::${name})
    add_executable(shapes_${name} engines/shapes_${name}.cpp)
    tread_target(shapes_${name})
    set_target_properties(shapes_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_include_directories(shapes_${name} PRIVATE ${PROJECT_SOURCE_DIR}/physics)
    target_link_libraries(shapes_${name} PRIVATE tread::${name})
    add_dependencies(tests shapes_${name} on_${name})
    add_test(NAME shapes_${name} COMMAND shapes_${name})
    add_test(NAME on_${name} COMMAND on_${name})
    set_tests_properties(on_${name} PROPERTIES PASS_REGULAR_EXPRESSION "z = -[4-9]")
  endif()
endforeach()

add_test(NAME xr_rig COMMAND xr_rig)
set_tests_properties(xr_rig PROPERTIES PASS_REGULAR_EXPRESSION "3.19, 1.70, -3.79")
if(TARGET tread::openxr)
  add_subdirectory(openxr)
endif()

add_subdirectory(portable)

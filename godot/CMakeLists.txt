# The Godot addon. It is a project of its own, which needs a C compiler, Python and Godot, and no package.
cmake_minimum_required(VERSION 3.21)
project(tread-godot LANGUAGES C)

set(TREAD_ADDON_DIR ${PROJECT_BINARY_DIR}/addons/tread CACHE PATH "Where to put the addon")
set(GODOT godot CACHE STRING "The Godot 4 program to build for")

add_subdirectory(.. tread)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# Godot writes its own C header, and the list of its classes from which the glue is generated.
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
execute_process(COMMAND ${GODOT} --version OUTPUT_VARIABLE version OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT version MATCHES "^([0-9]+\\.[0-9]+)" OR CMAKE_MATCH_1 VERSION_LESS 4.4)
  message(FATAL_ERROR "'${GODOT}' does not run as Godot 4.4 or later. Set GODOT to the path of one that does.")
endif()
set(GODOT_VERSION ${CMAKE_MATCH_1})
if(NOT version STREQUAL TREAD_DUMPED_GODOT OR NOT EXISTS ${generated}/extension_api.json)
  execute_process(COMMAND ${GODOT} --headless --dump-gdextension-interface --dump-extension-api
    WORKING_DIRECTORY ${generated} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  set(TREAD_DUMPED_GODOT "${version}" CACHE INTERNAL "")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS src/*.h src/*.api generate/*.py)
file(GLOB declared CONFIGURE_DEPENDS src/nodes/*.api src/tunings/*.api)
list(TRANSFORM declared REPLACE ".*/(.*)" "${generated}/\\1.h")
set(presets ${tread_SOURCE_DIR}/formats/presets.c)
add_custom_command(OUTPUT ${generated}/stamp
  BYPRODUCTS ${generated}/engine_calls.c ${generated}/engine_calls.h ${generated}/preset_names.h ${declared}
  COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/generate/main.py ${generated}
  COMMAND ${CMAKE_COMMAND} -E touch ${generated}/stamp
  DEPENDS ${sources} ${inputs} ${presets} ${generated}/extension_api.json
  COMMENT "Generating the calls into Godot and the addon's classes")

add_library(tread-godot SHARED ${sources} ${generated}/stamp ${generated}/engine_calls.c
  ${presets} ../formats/text/error.c ../formats/text/nearest.c)
tread_target(tread-godot)
target_include_directories(tread-godot PRIVATE src ../formats)
target_include_directories(tread-godot SYSTEM PRIVATE ${generated})
target_link_libraries(tread-godot PRIVATE tread::tread)

string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
string(REPLACE darwin macos system ${system})
string(TOLOWER ${CMAKE_SYSTEM_PROCESSOR} processor)
string(REPLACE amd64 x86_64 processor ${processor})
string(REPLACE aarch64 arm64 processor ${processor})
# The empty generator expression keeps Visual Studio from adding a folder for each configuration.
set_target_properties(tread-godot PROPERTIES
  PREFIX lib OUTPUT_NAME tread.${system}.${processor} C_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${TREAD_ADDON_DIR}/bin$<0:> RUNTIME_OUTPUT_DIRECTORY ${TREAD_ADDON_DIR}/bin$<0:>)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  target_link_options(tread-godot PRIVATE "-Wl,--version-script=${PROJECT_SOURCE_DIR}/exports.map")
endif()

configure_file(tread.gdextension.in ${TREAD_ADDON_DIR}/tread.gdextension @ONLY)
configure_file(../LICENSE ${TREAD_ADDON_DIR}/LICENSE COPYONLY)
add_custom_target(tread-godot-files ALL
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/addon ${TREAD_ADDON_DIR})

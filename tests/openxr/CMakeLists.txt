# The adapter is tested through the real loader, which finds the scripted runtime by its manifest.
add_library(scripted-runtime MODULE runtime.c runtime_input.c)
tread_target(scripted-runtime)
target_include_directories(scripted-runtime PRIVATE ${TREAD_OPENXR_LOADER_INCLUDE_DIRS})
set(manifest ${CMAKE_CURRENT_BINARY_DIR}/scripted-runtime.json)
file(GENERATE OUTPUT ${manifest} CONTENT
  [[{"file_format_version": "1.0.0", "runtime": {"library_path": "$<TARGET_FILE:scripted-runtime>"}}]])

tread_test(test_openxr test_openxr.c host.c)
target_link_libraries(test_openxr PRIVATE tread::openxr ${CMAKE_DL_LIBS})
target_compile_definitions(test_openxr PRIVATE
  RUNTIME_MANIFEST="${manifest}" RUNTIME_LIBRARY="$<TARGET_FILE:scripted-runtime>")
add_dependencies(test_openxr scripted-runtime on_openxr)

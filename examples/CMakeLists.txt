add_executable(hello hello.c)
tread_target(hello)
target_link_libraries(hello PRIVATE tread::tread)

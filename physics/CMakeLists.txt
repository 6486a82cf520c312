add_library(tread-physics STATIC physics.cpp)
tread_target(tread-physics)
target_include_directories(tread-physics PUBLIC .)
target_link_libraries(tread-physics PUBLIC tread::tread)

# Each engine is a library of its own, so that its compiler flags stay with it.
function(tread_physics name type)
  string(TOUPPER ${name} upper)
  add_library(physics-${name} ${type} physics_${name}.cpp ${ARGN})
  tread_target(physics-${name})
  target_include_directories(physics-${name} PRIVATE ${PROJECT_SOURCE_DIR}/adapters)
  target_link_libraries(tread-physics PRIVATE physics-${name})
  target_compile_definitions(tread-physics PRIVATE HAVE_${upper})
endfunction()

foreach(name bullet box3d)
  if(TARGET tread::${name})
    tread_physics(${name} STATIC)
    target_link_libraries(physics-${name} PRIVATE tread::${name})
  endif()
endforeach()

if(TARGET tread::jolt)
  # Jolt is usually built for link-time optimisation, which takes a minute for each program that
  # links it. So it is linked once, into a shared library that takes the core from the program.
  tread_physics(jolt SHARED $<TARGET_OBJECTS:tread-jolt>)
  target_include_directories(physics-jolt PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(physics-jolt PRIVATE -fno-rtti)
  target_link_libraries(physics-jolt PRIVATE Jolt::Jolt INTERFACE tread::tread)
endif()

add_executable(tread-bench main.cpp plan.cpp timing.cpp random_walkers.cpp spawns.cpp server.cpp
                           scaling_crowd.cpp scaling_threads.cpp scaling_terrain.cpp scaling_bodies.cpp
                           levels.cpp engine_tread.cpp engine_bullet.cpp
                           cars.cpp cars_tread.cpp cars_bullet.cpp)
tread_target(tread-bench)
find_package(Threads REQUIRED)
target_link_libraries(tread-bench PRIVATE Threads::Threads tread::level tread::files physics-fixture TreadBullet::Bullet)

# Each optional peer is a library of its own, so that its compiler flags stay with it.
function(tread_bench_peer name package_target)
  string(TOUPPER ${name} upper)
  add_library(bench-${name} STATIC engine_${name}.cpp)
  tread_target(bench-${name})
  target_include_directories(bench-${name} PRIVATE ${PROJECT_SOURCE_DIR}/fixtures/physics)
  target_link_libraries(bench-${name} PRIVATE tread::tread ${package_target})
  target_link_libraries(tread-bench PRIVATE bench-${name})
  target_compile_definitions(tread-bench PRIVATE HAVE_${upper})
endfunction()

if(TARGET Jolt::Jolt)
  tread_bench_peer(jolt Jolt::Jolt)
  tread_derives_from_jolt(bench-jolt)
endif()

if(TARGET box3d::box3d)
  tread_bench_peer(box3d box3d::box3d)
endif()

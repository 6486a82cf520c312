# One library for each physics engine that is installed.
function(tread_adapter name engine_target)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c ${name}/*.cpp)
  # A shared adapter would hold a second copy of a static engine, with globals of its own.
  tread_library(${name} STATIC ${sources})
  target_include_directories(tread-${name} PRIVATE .)
  target_link_libraries(tread-${name} PUBLIC tread::tread ${engine_target})
endfunction()

if(TARGET TreadBullet::Bullet)
  tread_adapter(bullet TreadBullet::Bullet)
endif()
if(TARGET box3d::box3d)
  tread_adapter(box3d box3d::box3d)
endif()
if(TARGET Jolt::Jolt)
  tread_adapter(jolt Jolt::Jolt)
  tread_derives_from_jolt(tread-jolt)
endif()

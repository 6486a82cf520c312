# Stands for Bullet's source tree, whose targets carry neither their headers' folder nor their
# definitions. The installed Bullet supplies the headers and the code.
find_package(Bullet MODULE REQUIRED)
file(COPY ${BULLET_INCLUDE_DIR}/ DESTINATION ${CMAKE_CURRENT_SOURCE_DIR}/..)
add_definitions(-DBT_FROM_SOURCE)
foreach(name BulletDynamics BulletCollision LinearMath)
  add_library(${name} INTERFACE)
  target_link_libraries(${name} INTERFACE ${BULLET_LIBRARIES})
endforeach()

add_subdirectory(service)
add_subdirectory(bridge)
add_subdirectory(console)

# Every other folder with a CMakeLists.txt is a service.
add_library(odeon_services INTERFACE)
file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM lists REPLACE "/.*" "" OUTPUT_VARIABLE services)
list(REMOVE_ITEM services service bridge console)
foreach(service ${services})
  add_subdirectory(${service})
  target_link_libraries(odeon_services INTERFACE odeon_${service})
endforeach()

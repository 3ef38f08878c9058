cmake_minimum_required(VERSION 3.25)
project(odeon VERSION 0.2.0 LANGUAGES CXX)

include(cmake/toolchain.cmake)
include(cmake/libraries.cmake)
include(cmake/parts.cmake)

add_subdirectory(config)
add_subdirectory(http)
add_subdirectory(storage)
add_subdirectory(runtime)
add_subdirectory(cluster)
add_subdirectory(actors)
add_subdirectory(operations)
add_subdirectory(program)

add_executable(odeon main.cpp)
target_link_libraries(odeon PRIVATE odeon_program odeon_services odeon_allocator)

include(cmake/package.cmake)

enable_testing()
add_subdirectory(tests EXCLUDE_FROM_ALL)

find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

# The generator shares no code with the server, so that one mistake cannot be in both.
add_library(odeon-load-core STATIC
  load/comment.cpp
  load/connection.cpp
  load/latency.cpp
  load/nats_protocol.cpp
  load/odeon_protocol.cpp
  load/poster.cpp
  load/relay_protocol.cpp
  load/transcript.cpp
  load/trial.cpp
  load/viewer.cpp
  load/websocket.cpp)
target_compile_features(odeon-load-core PUBLIC cxx_std_20)
target_compile_options(odeon-load-core PUBLIC -Wall -Wextra)
target_include_directories(odeon-load-core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(odeon-load-core PUBLIC fmt::fmt)

add_executable(odeon-load load/main.cpp)
target_link_libraries(odeon-load PRIVATE odeon-load-core CLI11::CLI11)
set_target_properties(odeon-load PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

add_executable(odeon-load-test load/checker_test.cpp)
target_link_libraries(odeon-load-test PRIVATE odeon-load-core GTest::gtest_main)
gtest_discover_tests(odeon-load-test)

add_executable(odeon-contest-feeder contest/feeder.cpp)
target_link_libraries(odeon-contest-feeder PRIVATE odeon_program odeon_judge_contests odeon_allocator)
set_target_properties(odeon-contest-feeder PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

add_library(odeon-slow-sync MODULE wide/slow_sync.cpp)
set_target_properties(odeon-slow-sync PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

add_executable(odeon-turns turns/turns.cpp)
target_link_libraries(odeon-turns PRIVATE odeon_runtime odeon_allocator)

find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

add_subdirectory(support)
add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PRIVATE odeon_config GTest::gtest)

# odeon_tests(PART... [LIBRARIES library...])
#
# Makes a GoogleTest program of the current folder, which may use the named parts.
add_custom_target(tests)
function(odeon_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "LIBRARIES")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(name ${folder}_tests)
  odeon_part(${name} USES test_support ${arg_UNPARSED_ARGUMENTS}
             PUBLIC GTest::gmock rapidcheck ${arg_LIBRARIES})
  # Tests compile twice as fast so, and spend their time in the parts that they test.
  target_compile_options(odeon_${name} PRIVATE -O0)
  add_executable(${name} $<TARGET_OBJECTS:test_main>)
  target_link_libraries(${name} PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,odeon_${name}>")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${folder} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${folder} PROPERTIES TIMEOUT 600)
  add_dependencies(tests ${name})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS unit/*/CMakeLists.txt bench/CMakeLists.txt fuzz/CMakeLists.txt
     sim/CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
add_dependencies(tests odeon-load odeon-load-test odeon-contest-feeder odeon-slow-sync
                 odeon-turns)

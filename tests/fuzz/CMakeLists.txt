set(uses backup bridge judge_packages parking paste)
odeon_tests(${uses} LIBRARIES Boost::json)
list(TRANSFORM uses PREPEND odeon_)

# For odeon-fuzz, clang compiles the targets and their parsers again, with coverage and sanitizers.
# The linker takes those objects before the libraries' own, so nothing else is built twice.
set(parsers
    actors/bridge/claims actors/bridge/client_address actors/bridge/public_keys
    actors/bridge/route_table actors/bridge/tokens actors/console/words
    actors/judge/languages/type actors/judge/packages/examples actors/judge/packages/package
    actors/judge/packages/yaml actors/judge/problems/draft actors/judge/problems/exact_json
    actors/judge/problems/head actors/judge/problems/text actors/judge/problems/text_comparison
    actors/judge/problems/values actors/parking/camera_body actors/parking/import/columns
    actors/parking/import/numbers actors/parking/spelling actors/paste/calendar actors/paste/link
    actors/paste/upload actors/service/delimited actors/service/json_reader
    actors/service/json_writer actors/service/roster actors/service/unicode config/base64
    config/host_port config/settings config/text config/units operations/backup/piece
    runtime/entity_id storage/writes
    tests/fuzz/client_targets tests/fuzz/file_targets tests/fuzz/judge_targets)
set(sanitize -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=vptr,function)
set(folders $<TARGET_PROPERTY:odeon_fuzz_tests,INCLUDE_DIRECTORIES>)
foreach(parser ${parsers})
  string(REPLACE / - object ${parser}.o)
  add_custom_command(
    OUTPUT ${object}
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} clang++-14 -std=c++20 -O1 -gline-tables-only -w -DNDEBUG
            -D_GLIBCXX_ASSERTIONS -DFMT_SHARED ${sanitize} -fsanitize=fuzzer-no-link
            -fno-sanitize-recover=all "-I$<JOIN:${folders},;-I>" -MD -MF ${object}.d
            -c ${PROJECT_SOURCE_DIR}/${parser}.cpp -o ${object}
    DEPFILE ${object}.d
    COMMAND_EXPAND_LISTS)
  list(APPEND objects ${object})
endforeach()

add_library(fuzz_driver OBJECT driver/main.cpp)
target_link_libraries(fuzz_driver PRIVATE odeon_fuzz_tests)
add_dependencies(tests fuzz_driver)

file(GLOB libfuzzer /usr/lib/llvm-14/lib/clang/*/lib/linux/libclang_rt.fuzzer_no_main-*64.a)
add_executable(odeon-fuzz ${objects} $<TARGET_OBJECTS:fuzz_driver>)
target_link_libraries(odeon-fuzz PRIVATE ${uses} Boost::json ${libfuzzer})
target_link_options(odeon-fuzz PRIVATE -fsanitize=address,undefined)

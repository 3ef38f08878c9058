# odeon_part(NAME [USES part...] [PUBLIC library...] [PRIVATE library...])
#
# Makes the library odeon_NAME of every .cpp and .proto file in the current folder.
#
# A part's include path holds a link to its own folder and to those of the parts that it USES, and
# nothing else. So an include that points against the design does not compile.
function(odeon_part name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PUBLIC;PRIVATE")
  set(target odeon_${name})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(view ${PROJECT_BINARY_DIR}/include/${name})
  set(generated ${PROJECT_BINARY_DIR}/generated/${name})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${view}/${parent} ${generated})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${view}/${folder} SYMBOLIC)

  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  file(GLOB protos CONFIGURE_DEPENDS *.proto)
  foreach(proto ${protos})
    cmake_path(GET proto STEM stem)
    set(output ${generated}/${folder}/${stem}.pb)
    add_custom_command(
      OUTPUT ${output}.cc ${output}.h
      COMMAND protobuf::protoc --proto_path=${PROJECT_SOURCE_DIR} --cpp_out=${generated} ${proto}
      DEPENDS ${proto})
    list(APPEND sources ${output}.cc ${output}.h)
  endforeach()

  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC ${view})
  target_include_directories(${target} SYSTEM PUBLIC ${generated})
  list(TRANSFORM arg_USES PREPEND odeon_)
  target_link_libraries(${target} PUBLIC ${arg_USES} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

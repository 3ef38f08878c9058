# judge_texts(TARGET HEADER FUNCTION FILE...)
#
# Builds text files into TARGET. FUNCTION, which HEADER declares, maps their names to their text.
function(judge_texts target header function)
  foreach(file ${ARGN})
    file(READ ${file} text)
    cmake_path(GET file FILENAME name)
    string(APPEND rows "      {\"${name}\", R\"odeon(${text})odeon\"},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(source ${PROJECT_BINARY_DIR}/generated/${function}.cpp)
  file(WRITE ${source}.new
       "#include \"${header}\"\n"
       "std::map<std::string_view, std::string_view> odeon::judge::${function}() {\n"
       "  return {\n${rows}  };\n}\n")
  file(COPY_FILE ${source}.new ${source} ONLY_IF_DIFFERENT)
  target_sources(${target} PRIVATE ${source})
endfunction()

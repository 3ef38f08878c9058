odeon_part(bridge USES service
           PRIVATE Boost::json Boost::url lib::jwt lib::xxhash OpenSSL::SSL)
set_source_files_properties(core_routes.cpp PROPERTIES
                            COMPILE_DEFINITIONS ODEON_VERSION="${PROJECT_VERSION}")

# The pages are bundled by esbuild and linked into the program.
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/actors/*.ts ${PROJECT_SOURCE_DIR}/actors/*.tsx
     ${PROJECT_SOURCE_DIR}/actors/*.css ${PROJECT_SOURCE_DIR}/actors/*.page.json
     ${PROJECT_SOURCE_DIR}/actors/*.svg)
set(pages ${PROJECT_BINARY_DIR}/pages)
set(embedded ${PROJECT_BINARY_DIR}/generated/bridge/embedded_files.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${pages}
  COMMAND node web/build.js ${pages}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${pages} -DOUTPUT=${embedded}
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${page_sources} web/build.js ${PROJECT_SOURCE_DIR}/package-lock.json
          ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the pages")
target_sources(odeon_bridge PRIVATE ${embedded})

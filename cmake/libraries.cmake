# The libraries that Odeon stands on. All come from Debian 12: see scripts/common.sh.

find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json url)
find_package(CLI11 CONFIG REQUIRED)
find_package(CURL REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(Protobuf REQUIRED)
find_package(RocksDB CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)

# These have no CMake package.
foreach(name caf_core caf_io caf_openssl edit isal jemalloc jwt utf8proc xxhash zstd)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  add_library(lib::${name} UNKNOWN IMPORTED)
  set_target_properties(lib::${name} PROPERTIES IMPORTED_LOCATION ${${name}_LIBRARY})
endforeach()

# Most objects are made on one thread and freed on another, which glibc's allocator does slowly.
add_library(odeon_allocator INTERFACE)
if(NOT ODEON_SANITIZE)
  target_sources(odeon_allocator INTERFACE ${CMAKE_CURRENT_LIST_DIR}/allocator.cpp)
  target_link_libraries(odeon_allocator INTERFACE
                        -Wl,--push-state,--no-as-needed lib::jemalloc -Wl,--pop-state)
endif()

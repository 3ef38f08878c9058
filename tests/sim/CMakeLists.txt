odeon_part(sim USES cluster test_support PUBLIC odeon_services)

function(odeon_simulator name)
  add_executable(${name} $<TARGET_OBJECTS:odeon_sim> ${ARGN})
  target_link_libraries(${name} PRIVATE odeon_sim odeon_allocator)
  add_dependencies(tests ${name})
endfunction()

odeon_simulator(odeon-sim)
add_test(NAME simulator COMMAND odeon-sim --seconds 60)

# Builds the simulator with `text` in `file` replaced, and expects it to find the bug.
function(plant_bug name file text replacement)
  set(source ${PROJECT_SOURCE_DIR}/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} sound)
  string(REPLACE "${text}" "${replacement}" broken "${sound}")
  if(broken STREQUAL sound)
    message(FATAL_ERROR "The bug ${name} can no longer be planted in ${file}")
  endif()
  set(planted ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  file(GENERATE OUTPUT ${planted} CONTENT "${broken}")
  odeon_simulator(sim-${name} ${planted})
  target_compile_options(sim-${name} PRIVATE -w)
  set_target_properties(sim-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME simulator-finds-${name}
           COMMAND sim-${name} --workload ledgers --first 1 --count 5000 --expect-failure)
endfunction()

plant_bug(early-acknowledgement cluster/primary.cpp
          "commit = std::min(commit, tracked.follower->matched())" "")
plant_bug(promotion-from-outside cluster/replica.cpp
          "if (!is_in_sync(record(), around_.peers.own_disk())) return offer_copy()"
          "if (!is_in_sync(record(), around_.peers.own_disk())) {
             if (!is_primary_gone()) return offer_copy();
             Record joined = record();
             *joined.add_in_sync() = holder_of(around_.peers.self());
             log_.remember(joined);
           }")
plant_bug(truncation-to-commit-mark cluster/backup.cpp
          "matched_ = log_.committed()" "log_.truncate_after(matched_ = log_.committed())")
plant_bug(unconfirmed-read cluster/primary.cpp
          "confirmed = std::min(confirmed, tracked.follower->round())" "")
plant_bug(backup-with-no-pause runtime/host.cpp
          " || is_mail_paused()" "")

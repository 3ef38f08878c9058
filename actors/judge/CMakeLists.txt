include(texts.cmake)

# Each may use only those before it.
add_subdirectory(sandbox)
add_subdirectory(languages)
add_subdirectory(problems)
add_subdirectory(grading)
add_subdirectory(packages)
add_subdirectory(submissions)
add_subdirectory(contests)

odeon_part(judge USES judge_packages judge_contests)

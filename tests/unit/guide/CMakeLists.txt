odeon_tests(service)
target_compile_definitions(odeon_guide_tests PRIVATE ODEON_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

odeon_part(program USES backup bridge PRIVATE Boost::json CLI11::CLI11)
target_compile_definitions(odeon_program PRIVATE ODEON_VERSION="${PROJECT_VERSION}")

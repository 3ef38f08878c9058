odeon_tests(runtime)

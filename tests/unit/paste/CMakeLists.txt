odeon_tests(paste)

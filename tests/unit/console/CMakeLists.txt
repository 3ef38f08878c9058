odeon_tests(console)

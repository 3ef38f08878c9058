odeon_tests(config)

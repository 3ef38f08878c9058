odeon_tests(parking)

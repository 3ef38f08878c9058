odeon_tests(storage)

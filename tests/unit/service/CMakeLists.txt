odeon_tests(service)

odeon_part(test_support USES runtime)

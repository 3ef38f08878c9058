odeon_tests(bridge LIBRARIES Boost::headers)

odeon_tests(judge_contests)

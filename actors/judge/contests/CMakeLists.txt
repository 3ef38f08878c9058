odeon_part(judge_contests USES judge_submissions PRIVATE lib::xxhash)

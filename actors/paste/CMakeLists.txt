odeon_part(paste USES service)

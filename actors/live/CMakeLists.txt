odeon_part(live USES service)

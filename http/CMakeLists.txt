odeon_part(http USES config PRIVATE CURL::libcurl)

odeon_part(cluster_io USES cluster http
           PRIVATE Boost::json OpenSSL::SSL lib::caf_core lib::caf_io lib::caf_openssl)

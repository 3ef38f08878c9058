odeon_part(backup USES operations PRIVATE Boost::json lib::zstd OpenSSL::Crypto)

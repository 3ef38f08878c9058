odeon_part(service USES runtime PRIVATE Boost::json OpenSSL::Crypto lib::utf8proc)

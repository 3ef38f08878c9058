odeon_part(runtime USES storage PUBLIC protobuf::libprotobuf tl::expected
           PRIVATE lib::caf_core OpenSSL::Crypto)

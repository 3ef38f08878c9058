odeon_part(console USES service PRIVATE Boost::json Boost::url lib::edit)

odeon_part(console USES service PRIVATE Boost::json lib::edit)

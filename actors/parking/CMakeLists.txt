find_library(s2_LIBRARY s2 REQUIRED)
odeon_part(parking USES service PRIVATE Boost::json lib::utf8proc lib::xxhash ${s2_LIBRARY})

file(GLOB sources CONFIGURE_DEPENDS import/*.cpp map/*.cpp)
target_sources(odeon_parking PRIVATE ${sources})

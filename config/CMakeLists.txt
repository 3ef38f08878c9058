odeon_part(config PUBLIC fmt::fmt PRIVATE spdlog::spdlog tomlplusplus::tomlplusplus)

odeon_part(config PUBLIC fmt::fmt
           PRIVATE prometheus-cpp::core spdlog::spdlog tomlplusplus::tomlplusplus)

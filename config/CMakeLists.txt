odeon_part(config PUBLIC fmt::fmt Threads::Threads
           PRIVATE prometheus-cpp::core spdlog::spdlog tomlplusplus::tomlplusplus)

odeon_part(config PUBLIC fmt::fmt Threads::Threads
           PRIVATE OpenSSL::Crypto prometheus-cpp::core spdlog::spdlog tomlplusplus::tomlplusplus)

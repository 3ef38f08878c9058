// Bytes that no one can guess.
#pragma once

#include <string>
#include <string_view>

namespace odeon {

// From the system's secure source.
std::string random_bytes(size_t count);

constexpr size_t kKeyedHashBytes = 32;
// HMAC with SHA-256.
std::string keyed_hash(std::string_view key, std::string_view text);

// Compares in a time that does not tell where the two differ.
bool is_same_secret(std::string_view a, std::string_view b);

std::string to_hex(std::string_view bytes);

}  // namespace odeon

#include "actors/service/secrets.h"

#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>

#include "config/ensure.h"

namespace odeon {

std::string random_bytes(size_t count) {
  std::string bytes(count, '\0');
  ensure(RAND_bytes(reinterpret_cast<unsigned char*>(bytes.data()), static_cast<int>(count)) == 1,
         "there is no secure random source");
  return bytes;
}

std::string keyed_hash(std::string_view key, std::string_view text) {
  std::string hash(kKeyedHashBytes, '\0');
  ensure(HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()),
              reinterpret_cast<const unsigned char*>(text.data()), text.size(),
              reinterpret_cast<unsigned char*>(hash.data()), nullptr) != nullptr,
         "HMAC failed");
  return hash;
}

bool is_same_secret(std::string_view a, std::string_view b) {
  return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

std::string to_hex(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string hex;
  for (const unsigned char byte : bytes) hex += {kDigits[byte >> 4], kDigits[byte & 0xf]};
  return hex;
}

}  // namespace odeon

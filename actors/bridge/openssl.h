// What the bridge's users of OpenSSL share.
#pragma once

#include <memory>
#include <string_view>

namespace odeon::bridge {

template <auto Free>
struct Freeing {
  void operator()(auto* object) const { Free(object); }
};

// As in Owned<BIO, BIO_free>.
template <typename T, auto Free>
using Owned = std::unique_ptr<T, Freeing<Free>>;

inline const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

}  // namespace odeon::bridge

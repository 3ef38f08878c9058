// What the bridge's users of OpenSSL share.
#pragma once

#include <memory>

namespace odeon::bridge {

template <auto Free>
struct Freeing {
  void operator()(auto* object) const { Free(object); }
};

// As in Owned<BIO, BIO_free>.
template <typename T, auto Free>
using Owned = std::unique_ptr<T, Freeing<Free>>;

}  // namespace odeon::bridge

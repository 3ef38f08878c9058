// What a lot may be, for the routes and the importer alike.
#pragma once

#include <cstddef>
#include <cstdint>

namespace odeon::parking {

constexpr uint32_t kMaxCapacity = 1'000'000'000;
// Of a name, a reason or a reference, in code points.
constexpr size_t kMaxTextLength = 300;
constexpr int kMaxLotsPerRequest = 200;

}  // namespace odeon::parking

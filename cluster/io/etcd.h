// etcd's keys and transactions, through its JSON gateway. One thread at a time may use it.
//
// Each request goes to one member. If that fails it throws http::Error, the outcome is unknown, and
// the next request goes to the next member.
#pragma once

#include <map>
#include <optional>

#include "http/client.h"

namespace odeon::cluster {

class Etcd {
 public:
  using Values = std::map<std::string, std::string>;

  // Writes `puts` if each key in `expected` has that value, or is absent for none.
  struct Swap {
    std::map<std::string, std::optional<std::string>> expected;
    Values puts;
  };

  Etcd(std::vector<std::string> urls, http::Tls tls) : urls_{std::move(urls)}, client_{tls} {}

  // Grows with any write to any key.
  uint64_t revision();
  Values list(const std::string& prefix);
  // Each succeeds or fails by itself, and all share one request. Up to kMaxSwaps.
  std::vector<bool> swap(const std::vector<Swap>& swaps);
  bool swap(const Swap& one) { return swap(std::vector{one}).at(0); }

  static constexpr size_t kMaxSwaps = 64;

 private:
  std::string post(std::string_view path, std::string body);

  std::vector<std::string> urls_;
  http::Client client_;
  size_t current_ = 0;
  // In a row, by path: reads that succeed say nothing of how long a write needs.
  std::map<std::string_view, size_t> failures_;
};

}  // namespace odeon::cluster

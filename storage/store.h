// A node's ordered keys and values. RocksDB stands behind this in a server, and a map in the
// simulator. Any thread may read; one at a time may write.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>

#include "storage/keys.h"
#include "storage/writes.h"

namespace odeon::storage {

// The disk failed, or what it returned is corrupt.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Corruption : public Error {
 public:
  using Error::Error;
};

enum class Order { kAscending, kDescending };

// Gets each key and value in turn, and returns false to stop. The views last for the call.
using Visitor = std::function<bool(std::string_view key, std::string_view value)>;

// Both reads throw Error.
class Reader {
 public:
  virtual ~Reader() = default;

  virtual std::optional<std::string> get(std::string_view key) const = 0;
  // The range must not mix a shard's state with a replica's own keys.
  virtual void scan(const Range& range, Order order, const Visitor& visit) const = 0;
};

class Store : public Reader {
 public:
  // Makes all of `group` durable, or none of it, and only then shows it to readers. There is no
  // way to write without the fsync. Throws Error, after which the outcome is unknown.
  virtual void write(std::span<const Writes> group) = 0;

  // The store as it is now, unchanged by later writes. It must not outlive the store.
  virtual std::shared_ptr<const Reader> snapshot() const = 0;
};

}  // namespace odeon::storage

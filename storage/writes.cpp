#include "storage/writes.h"

#include "config/ensure.h"

namespace odeon::storage {
namespace {

void append_sized(std::string& bytes, std::string_view text) {
  size_t size = text.size();
  for (; size >= 0x80; size >>= 7) bytes += static_cast<char>(size | 0x80);
  bytes += static_cast<char>(size);
  bytes += text;
}

uint8_t take_byte(std::string_view& bytes) {
  ensure(!bytes.empty(), "a write is cut short");
  const auto byte = static_cast<uint8_t>(bytes.front());
  bytes.remove_prefix(1);
  return byte;
}

std::string_view take_sized(std::string_view& bytes) {
  size_t size = 0;
  for (int shift = 0;; shift += 7) {
    ensure(shift < 64, "a write's length is malformed");
    const uint8_t byte = take_byte(bytes);
    size |= size_t{byte & 0x7fU} << shift;
    if (byte < 0x80) break;
  }
  ensure(size <= bytes.size(), "a write is cut short");
  const std::string_view text = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return text;
}

}  // namespace

Write take_write(std::string_view& bytes) {
  const auto operation = static_cast<Write::Operation>(take_byte(bytes));
  ensure(operation >= Write::Operation::kPut && operation <= Write::Operation::kEraseRange,
         "a write has an unknown operation");
  const std::string_view key = take_sized(bytes);
  return {operation, key, take_sized(bytes)};
}

void Writes::put(std::string_view key, std::string_view value) {
  add({Write::Operation::kPut, key, value});
}

void Writes::erase(std::string_view key) { add({Write::Operation::kErase, key, {}}); }

void Writes::erase(const Range& range) {
  add({Write::Operation::kEraseRange, range.begin, range.end});
}

void Writes::append(Writes&& more) {
  if (bytes_.empty()) {
    bytes_ = std::move(more.bytes_);
  } else {
    bytes_ += more.bytes_;
  }
}

void Writes::add(const Write& write) {
  constexpr size_t kUsualBytes = 512;  // Of one turn, which would otherwise grow it five times.
  if (bytes_.empty()) bytes_.reserve(kUsualBytes);
  bytes_ += static_cast<char>(write.operation);
  append_sized(bytes_, write.key);
  append_sized(bytes_, write.value);
}

}  // namespace odeon::storage

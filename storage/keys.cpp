#include "storage/keys.h"

#include <endian.h>
#include <xxhash.h>

#include <cstring>

#include "config/ensure.h"

namespace odeon::storage {

ShardId shard_of(std::string_view name) {
  return {static_cast<uint8_t>(XXH3_64bits(name.data(), name.size()) % kShards)};
}

std::string key_in(ShardId shard, Space space) {
  return {static_cast<char>(shard.value), static_cast<char>(space)};
}

Range shard_state(ShardId shard) {
  return {key_in(shard, Space::kApplied), key_in(shard, static_cast<Space>('z' + 1))};
}

Range prefixed(std::string prefix) {
  std::string end = prefix.substr(0, prefix.find_last_not_of('\xff') + 1);
  ensure(!end.empty(), "no key follows this prefix");
  end.back() = static_cast<char>(static_cast<unsigned char>(end.back()) + 1);
  return {std::move(prefix), std::move(end)};
}

void append_number(std::string& key, uint64_t number) {
  const uint64_t big_endian = htobe64(number);
  key.append(reinterpret_cast<const char*>(&big_endian), kNumberSize);
}

uint64_t read_number(std::string_view bytes) {
  ensure(bytes.size() >= kNumberSize, "a stored number is cut short");
  uint64_t big_endian = 0;
  std::memcpy(&big_endian, bytes.data(), kNumberSize);
  return be64toh(big_endian);
}

}  // namespace odeon::storage

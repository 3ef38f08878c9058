#include "runtime/entity_id.h"

#include "config/ensure.h"

namespace odeon {
namespace {

constexpr size_t kBetweenKindAndId = 3;

}  // namespace

EntityId::EntityId(std::string_view kind, std::string_view id) {
  ensure(id.size() <= kMaxIdBytes, "an entity's id is too long");
  encoded_.reserve(kind.size() + kBetweenKindAndId + id.size());
  encoded_ += kind;
  encoded_ += {'\0', static_cast<char>(id.size() >> 8), static_cast<char>(id.size())};
  encoded_ += id;
  shard_ = storage::shard_of(encoded_);
}

EntityId EntityId::decode(std::string_view bytes) {
  const size_t kind_end = bytes.find('\0');
  ensure(kind_end != std::string_view::npos && kind_end + kBetweenKindAndId <= bytes.size(),
         "an entity's name is malformed");
  const size_t length =
      static_cast<uint8_t>(bytes[kind_end + 1]) * 256U + static_cast<uint8_t>(bytes[kind_end + 2]);
  return {bytes.substr(0, kind_end), bytes.substr(kind_end + kBetweenKindAndId, length)};
}

std::string_view EntityId::kind() const { return encoded_.c_str(); }

std::string_view EntityId::id() const {
  return std::string_view{encoded_}.substr(kind().size() + kBetweenKindAndId);
}

std::string EntityId::key(storage::Space space, char part, std::string_view rest) const {
  std::string key = storage::key_in(shard_, space);
  key.reserve(key.size() + encoded_.size() + 1 + rest.size());
  key += encoded_;
  key += part;
  key += rest;
  return key;
}

}  // namespace odeon

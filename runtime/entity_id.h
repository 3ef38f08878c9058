#pragma once

#include <string>
#include <string_view>

#include "storage/keys.h"

namespace odeon {

// The name of an entity: a kind, and an id of any bytes. It decides the shard.
class EntityId {
 public:
  static constexpr size_t kMaxIdBytes = 1024;

  EntityId() = default;
  EntityId(std::string_view kind, std::string_view id);
  // Reads an encoded name from the start of `bytes`.
  static EntityId decode(std::string_view bytes);

  std::string_view kind() const;
  std::string_view id() const;
  ShardId shard() const { return shard_; }

  // The kind, a zero byte, the id's length in two bytes, and the id. None starts with another.
  const std::string& encoded() const { return encoded_; }
  // A key of this entity in `space`. `part` keeps the entity's sorts of record apart.
  std::string key(storage::Space space, char part, std::string_view rest = {}) const;

  friend bool operator==(const EntityId&, const EntityId&) = default;

  struct Hash {
    size_t operator()(const EntityId& entity) const {
      return std::hash<std::string>{}(entity.encoded_);
    }
  };

 private:
  std::string encoded_;
  ShardId shard_;
};

}  // namespace odeon

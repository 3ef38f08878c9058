// Large values, such as test files, are cut into chunks that are named by their hash.
//
// A chunk is an entity, so it is replicated and backed up like any other, and a value's chunks
// spread over the shards. It is written once and never changes, so a copy may be kept for ever.
// A writer stores one chunk at a time, and at most kChunksPerSecond, which keeps each commit short.
#pragma once

#include "runtime/chunk.pb.h"
#include "runtime/entity.h"

namespace odeon {

constexpr size_t kChunkBytes = 512 * kKiB;
constexpr size_t kChunksPerSecond = 128;

// SHA-256, in lower-case hex.
std::string chunk_name(std::string_view content);
bool is_chunk_name(std::string_view name);

Blob blob_of(std::string_view value);
// The content of chunk `index` of blob_of(value).
std::string_view chunk_at(std::string_view value, size_t index);

class Chunk : public Entity<ChunkState> {
 public:
  static constexpr std::string_view kKind = "chunk";
  using Commands = CommandList<StoreChunk, ReadChunk, MeasureChunk>;

  Result<Nothing> on(Turn& turn, const StoreChunk& store);
  Result<ChunkContent> on(Turn& turn, const ReadChunk& read);
  Result<ChunkState> on(Turn& turn, const MeasureChunk& measure);
};

}  // namespace odeon

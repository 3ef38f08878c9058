#include "runtime/chunk.h"

#include <fmt/format.h>
#include <openssl/sha.h>

#include <array>

namespace odeon {
namespace {

constexpr std::string_view kContent = "c";

Refused never_stored(const Turn& turn) {
  return not_found(fmt::format("the chunk {} has not been stored", turn.id()));
}

}  // namespace

std::string chunk_name(std::string_view content) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> hash{};
  SHA256(reinterpret_cast<const unsigned char*>(content.data()), content.size(), hash.data());
  return fmt::format("{:02x}", fmt::join(hash, ""));
}

bool is_chunk_name(std::string_view name) {
  return name.size() == size_t{2} * SHA256_DIGEST_LENGTH &&
         name.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

Blob blob_of(std::string_view value) {
  Blob blob;
  blob.set_size(value.size());
  for (size_t index = 0; index * kChunkBytes < value.size(); ++index) {
    blob.add_chunks(chunk_name(chunk_at(value, index)));
  }
  return blob;
}

std::string_view chunk_at(std::string_view value, size_t index) {
  return value.substr(index * kChunkBytes, kChunkBytes);
}

Result<Nothing> Chunk::on(Turn& turn, const StoreChunk& store) {
  if (store.content().empty() || store.content().size() > kChunkBytes) {
    return invalid(fmt::format("a chunk must have from 1 to {} bytes", kChunkBytes));
  }
  if (chunk_name(store.content()) != turn.id()) {
    return invalid("a chunk's name must be the SHA-256 of its bytes, in lower-case hex");
  }
  if (state_.size() > 0) return Nothing{};
  state_.set_size(store.content().size());
  ChunkContent content;
  content.set_content(store.content());
  turn.put(kContent, content);
  return Nothing{};
}

Result<ChunkContent> Chunk::on(Turn& turn, const ReadChunk& /*read*/) {
  if (state_.size() == 0) return never_stored(turn);
  return turn.get<ChunkContent>(kContent).value();
}

Result<ChunkState> Chunk::on(Turn& turn, const MeasureChunk& /*measure*/) {
  if (state_.size() == 0) return never_stored(turn);
  return state_;
}

}  // namespace odeon

#include "operations/backup/piece.h"

#include <fmt/core.h>
#include <zstd.h>

#include <memory>
#include <utility>

#include "config/ensure.h"
#include "storage/store.h"

namespace odeon::backup {
namespace {

// The node goes on serving, so speed counts for more than size.
constexpr int kLevel = 1;

}  // namespace

std::string shard_part(ShardId shard) { return fmt::format("shard-{:02}", shard.value); }

std::string pack(const storage::Writes& writes) {
  const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> zstd{ZSTD_createCCtx(), ZSTD_freeCCtx};
  ZSTD_CCtx_setParameter(zstd.get(), ZSTD_c_compressionLevel, kLevel);
  ZSTD_CCtx_setParameter(zstd.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(writes.size()), '\0');
  const size_t size =
      ZSTD_compress2(zstd.get(), frame.data(), frame.size(), writes.bytes().data(), writes.size());
  ensure(ZSTD_isError(size) == 0, "a piece could not be compressed");
  frame.resize(size);
  return frame;
}

void unpack(std::istream& frames, const std::function<void(const storage::Writes&)>& visit) {
  const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> zstd{ZSTD_createDCtx(), ZSTD_freeDCtx};
  std::string packed(ZSTD_DStreamInSize(), '\0');
  std::string plain(ZSTD_DStreamOutSize(), '\0');
  storage::Writes piece;
  size_t wanted = 1;  // 0 between frames.
  while (frames.read(packed.data(), std::ssize(packed)).gcount() > 0) {
    ZSTD_inBuffer in{packed.data(), static_cast<size_t>(frames.gcount()), 0};
    while (in.pos < in.size) {
      ZSTD_outBuffer out{plain.data(), plain.size(), 0};
      wanted = ZSTD_decompressStream(zstd.get(), &out, &in);
      if (ZSTD_isError(wanted) != 0) throw storage::Corruption{ZSTD_getErrorName(wanted)};
      piece.append(std::string_view{plain.data(), out.pos});
      if (wanted == 0) visit(std::exchange(piece, {}));
    }
  }
  if (wanted != 0) throw storage::Corruption{"it is cut short"};
}

}  // namespace odeon::backup

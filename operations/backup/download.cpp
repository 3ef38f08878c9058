#include <fmt/core.h>

#include <boost/url/url.hpp>
#include <sstream>

#include "config/base64.h"
#include "config/text.h"
#include "operations/backup/commands.h"
#include "operations/backup/folder.h"
#include "operations/backup/leader.h"
#include "operations/backup/progress.h"

namespace odeon::backup {
namespace {

template <typename Reply>
Reply ask(RemoteNode& node, std::string_view method, std::string_view path) {
  const RemoteNode::Reply given = node.request(method, path);
  if (!given.ok()) throw std::runtime_error{"the backup failed: " + given.detail};
  Reply reply;
  read_message(given.body, reply);
  return reply;
}

void download_part(RemoteNode& node, const Plan& plan, const Plan::Part& part, FolderWriter& folder,
                   Progress& progress) {
  boost::urls::url target{"/admin/backups"};
  target.segments().insert(target.segments().end(), {plan.id(), part.node(), part.name()});
  for (bool has_more = true; has_more;) {
    const auto piece = ask<Piece>(node, "GET", target.buffer());
    const std::string frame = from_base64(piece.data()).value_or("");
    // Its checksum was made beside the database, so this covers the whole way here.
    std::istringstream check{frame};
    unpack(check, [](const storage::Writes& /*writes*/) {});
    folder.append(part, frame);
    progress.add_bytes(frame.size());
    has_more = piece.has_next_cursor();
    target.params().assign({{"cursor", piece.next_cursor()}});
  }
  progress.end_part();
}

// The nodes would otherwise keep the snapshots for some minutes.
class Lease {
 public:
  Lease(RemoteNode& node, const Plan& plan) : node_{node}, path_{"/admin/backups/" + plan.id()} {}
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() {
    try {
      node_.request("DELETE", path_);
    } catch (const std::runtime_error&) {  // The node is gone, and its snapshot with it.
    }
  }

 private:
  RemoteNode& node_;
  std::string path_;
};

std::string download_parts(RemoteNode& node, const Plan& plan, FolderWriter& folder) {
  const Lease lease{node, plan};
  Progress progress{plan.parts_size()};
  for (const Plan::Part& part : plan.parts()) download_part(node, plan, part, folder, progress);
  return progress.size();
}

}  // namespace

void download(RemoteNode& node, const std::filesystem::path& folder,
              const std::optional<std::string>& own_secret) {
  FolderWriter writer{folder};
  const auto plan = ask<Plan>(node, "POST", "/admin/backups");
  const std::string size = download_parts(node, plan, writer);
  const bool has_secret = own_secret && proof_of(*own_secret) == plan.secret_proof();
  writer.finish(plan, has_secret ? own_secret : std::nullopt);

  fmt::print("Backed up {} to {}.\n", size, printable(folder.string()));
  fmt::print("{}\n", has_secret ? "It holds the secret that signs tokens, so keep it private."
                                : "The secret that signs tokens is not in it: keep that too.");
  for (const std::string& absent : plan.absent_nodes()) {
    fmt::print("{} is down, so any writes that are pending on it are left out.\n",
               printable(absent));
  }
}

}  // namespace odeon::backup

#include "operations/backup/leader.h"

#include <fmt/core.h>

#include "actors/service/secrets.h"
#include "operations/backup/backup.pb.h"
#include "operations/backup/piece.h"
#include "storage/data_directory.h"

namespace odeon::backup {
namespace {

using operations::Fleet;

constexpr std::string_view kLeader = "backup";
constexpr size_t kIdBytes = 16;

template <typename Step>
Step step_of(const std::string& id) {
  Step step;
  step.set_id(id);
  return step;
}

// Each shard must have exactly one owner among the nodes that have paused.
Result<void> list_parts(const Fleet::Replies<Paused>& paused, Plan& plan) {
  for (const auto& [node, refusal] : paused.lacking) {
    if (refusal.code() != Fleet::kUnreachable) return Refused{refusal};
    plan.add_absent_nodes(node);
  }
  std::array<std::vector<std::string>, kShards> owners;
  for (const auto& [node, reply] : paused.given) {
    for (const uint32_t shard : reply.shards()) owners.at(shard).push_back(node);
  }
  const auto add_part = [&](std::string name, const std::string& node) {
    Plan::Part& part = *plan.add_parts();
    part.set_name(std::move(name));
    part.set_node(node);
  };
  for (ShardId shard; shard.value < kShards; shard = shard.next()) {
    if (owners[shard.value].size() != 1) {
      return refuse(UNAVAILABLE, "backup_disturbed",
                    fmt::format("shard {} has no settled owner", shard.value));
    }
    add_part(shard_part(shard), owners[shard.value][0]);
  }
  size_t count = 0;
  for (const auto& [node, reply] : paused.given) {
    add_part(fmt::format("{}-{}", kPendingPart, ++count), node);
  }
  return {};
}

Result<void> cut(const Fleet& fleet, Plan& plan) {
  const auto paused = fleet.ask_all<Paused>(step_of<Pause>(plan.id()));
  std::vector<std::string> nodes;
  for (const auto& [node, reply] : paused.given) nodes.push_back(node);
  const auto have_all = [&](const Message& step) -> Result<void> {
    const auto replies = fleet.ask<Nothing>(nodes, step);
    if (replies.lacking.empty()) return {};
    return Refused{replies.lacking.begin()->second};
  };
  return list_parts(paused, plan)
      .and_then([&] { return have_all(step_of<TakeSnapshot>(plan.id())); })
      .and_then([&] { return have_all(step_of<Resume>(plan.id())); });
}

Result<Plan> begin(const operations::Workings& node, const std::string& proof,
                   const Begin& request) {
  Plan plan;
  plan.set_id(to_hex(random_bytes(kIdBytes)));
  plan.set_taken_at(to_millis(time_now()));
  plan.set_format(storage::kFormatVersion);
  plan.set_secret_proof(proof);
  if (const auto made = cut(node.fleet, plan); !made) {
    node.fleet.ask_all<Nothing>(step_of<Release>(plan.id()));
    return Refused{made.error()};
  }
  node.console.audit({.user = request.user()}, "backup", "done");
  return plan;
}

Task post_backup(Request& request) {
  Begin begin;
  begin.set_user(request.user().user);
  co_return created(co_await request.ask_desk<Plan>(kLeader, begin, Mode::kWrite));
}

Task get_piece(Request& request) {
  auto read = step_of<ReadPiece>(request.path("id"));
  read.set_node(request.path("node"));
  read.set_part(request.path("part"));
  read.set_cursor(std::string{request.query("cursor").value_or("")});
  co_return ok(co_await request.ask_desk<Piece>(kLeader, read, Mode::kRead));
}

Task delete_backup(Request& request) {
  co_await request.ask_desk<Nothing>(kLeader, step_of<Release>(request.path("id")), Mode::kWrite);
  co_return no_content();
}

}  // namespace

void declare_routes(Api& api) {
  api.route("POST /admin/backups", Access::role(kAdmin), post_backup)
      .about("Take a snapshot of every shard, to be read as a backup")
      .answers<Plan>(201);
  api.route("GET /admin/backups/{id}/{node:text}/{part}", Access::role(kAdmin), get_piece)
      .about("A piece of one part of a backup")
      .query("cursor", Shape::text(), "The nextCursor of the piece before")
      .answers<Piece>();
  api.route("DELETE /admin/backups/{id}", Access::role(kAdmin), delete_backup)
      .about("Let a backup's snapshots go")
      .answers_nothing();
}

void open_leader(const operations::Workings& node, const std::string& secret) {
  runtime::Desk desk;
  desk.on<Begin>([node, proof = proof_of(secret)](const Begin& request) {
    return begin(node, proof, request);
  });
  desk.on<ReadPiece>(
      [node](const ReadPiece& read) { return node.fleet.ask<Piece>(read.node(), read); });
  desk.on<Release>([node](const Release& release) {
    node.fleet.ask_all<Nothing>(release);
    return Result<Nothing>{};
  });
  node.runtime.open_desk(kLeader, std::move(desk));
}

std::string proof_of(std::string_view secret) { return to_hex(keyed_hash(secret, "odeon backup")); }

}  // namespace odeon::backup

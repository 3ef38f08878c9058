#include "cluster/pending_writes.h"

#include "cluster/wire_format.h"

namespace odeon::cluster {
namespace {

std::string prefix() { return storage::key_in(storage::kNoShard, storage::Space::kPending); }

std::string key_of(uint64_t number) {
  std::string key = prefix();
  storage::append_number(key, number);
  return key;
}

}  // namespace

std::vector<std::pair<uint64_t, Call>> PendingWrites::load(const storage::Reader& store) {
  std::vector<std::pair<uint64_t, Call>> stored;
  store.scan(storage::prefixed(prefix()), storage::Order::kAscending,
             [&](std::string_view key, std::string_view value) {
               stored.emplace_back(storage::read_number(key.substr(storage::kSpacePrefixSize)),
                                   unpack(decode<ForwardedCall>(value)));
               ++count_;
               bytes_ += stored.back().second.body.size();
               return true;
             });
  return stored;
}

void PendingWrites::add(uint64_t number, const Call& call) {
  ForwardedCall packed;
  pack(call, packed);
  disk_.writes().put(key_of(number), packed.SerializeAsString());
  unanswered_.emplace_back(disk_.ticket(), call.caller);
  ++count_;
  bytes_ += call.body.size();
}

void PendingWrites::remove(uint64_t number, const Call& call) {
  disk_.writes().erase(key_of(number));
  --count_;
  bytes_ -= call.body.size();
}

void PendingWrites::written() {
  while (!unanswered_.empty() && disk_.is_durable(unanswered_.front().first)) {
    deliveries_.answer(unanswered_.front().second, {.pending = true});
    unanswered_.pop_front();
  }
}

void PendingWrites::on_disk_failed() {
  for (const auto& [ticket, caller] : std::exchange(unanswered_, {})) {
    deliveries_.answer(caller, {outcome_unknown()});
  }
}

}  // namespace odeon::cluster

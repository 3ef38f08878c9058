#include "runtime/inbox.h"

#include <utility>

namespace odeon::runtime {

std::vector<ArrivedLetter> Inbox::take(Mail mail) {
  const ShardId from = shard_numbered(mail.from());
  Sender& state = sender(from);
  touched_.insert(from);
  std::vector<ArrivedLetter> fresh;
  for (Letter& letter : *mail.mutable_letters()) {
    const uint64_t number = letter.number();
    state.highest = std::max(state.highest, number);
    if (number <= state.through || state.beyond.contains(number)) continue;
    if (!state.running.insert(number).second) continue;
    if (letter.command().empty()) {
      finish(from, number);
    } else {
      fresh.push_back({from, std::move(letter)});
    }
  }
  return fresh;
}

void Inbox::finish(ShardId from, uint64_t number) {
  Sender& state = sender(from);
  state.running.erase(number);
  state.beyond.insert(number);
  state.mark_changed = true;
  touched_.insert(from);
}

std::vector<Receipt> Inbox::seal(storage::Writes& entry) {
  std::vector<Receipt> receipts;
  for (const ShardId from : touched_) {
    Sender& state = sender(from);
    if (state.running.empty()) {
      state.through = std::max(state.through, state.highest);
      state.beyond.erase(state.beyond.begin(), state.beyond.upper_bound(state.through));
      Receipt& receipt = receipts.emplace_back();
      receipt.set_from(from.value);
      receipt.set_to(shard_.value);
      receipt.set_through(state.through);
    }
    if (!std::exchange(state.mark_changed, false)) continue;
    if (has_one_log_ && state.running.empty() && !state.is_stored_long) continue;
    state.is_stored_long = !state.beyond.empty();
    Mark mark;
    mark.set_through(state.through);
    mark.mutable_beyond()->Add(state.beyond.begin(), state.beyond.end());
    entry.put(key(from), mark.SerializeAsString());
  }
  touched_.clear();
  return receipts;
}

std::string Inbox::key(ShardId from) const {
  return storage::key_in(shard_, storage::Space::kMark) + static_cast<char>(from.value);
}

Inbox::Sender& Inbox::sender(ShardId from) {
  std::optional<Sender>& known = senders_.at(from.value);
  if (known) return *known;
  const auto mark = decode<Mark>(store_.get(key(from)).value_or(""));
  return known.emplace(Sender{.through = mark.through(),
                              .beyond = {mark.beyond().begin(), mark.beyond().end()},
                              .is_stored_long = !mark.beyond().empty()});
}

}  // namespace odeon::runtime

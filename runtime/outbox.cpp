#include "runtime/outbox.h"

#include <set>
#include <tuple>

#include "config/ensure.h"

namespace odeon::runtime {
namespace {

// A letter's number is its entry's index, and below that its place in the entry.
constexpr int kPlaceBits = 20;
// The room that an empty channel keeps.
constexpr size_t kIdleLetters = 8;

}  // namespace

Outbox::Outbox(const storage::Reader& store, ShardId shard) : store_{store}, shard_{shard} {
  const std::string end = key({kShards}, 0);
  for (ShardId from; from.value < kShards;) {
    ShardId found{kShards};
    store_.scan({key(from, 0), end}, storage::Order::kAscending, [&](std::string_view key, auto) {
      found = {static_cast<uint8_t>(key[storage::kSpacePrefixSize])};
      channels_.at(found.value).more_stored = true;
      busy_.insert(found);
      return false;
    });
    from = found.next();
  }
}

void Outbox::write(Letter& letter, Index index, storage::Writes& entry) {
  last_number_ = std::max(last_number_ + 1, index.value << kPlaceBits);
  ensure(last_number_ >> kPlaceBits == index.value, "an entry has too many letters");
  letter.set_number(last_number_);
  entry.put(key(EntityId::decode(letter.to()).shard(), last_number_), letter.SerializeAsString());
}

void Outbox::release(Letter letter) {
  const ShardId to = EntityId::decode(letter.to()).shard();
  Channel& channel = channels_.at(to.value);
  if (letter.number() <= channel.last_held) return;  // A refill saw it first.
  busy_.insert(to);
  channel.more_stored |= channel.full();
  if (!channel.more_stored) channel.hold(std::move(letter));
}

bool Outbox::release_early(Letter& letter) {
  const ShardId to = EntityId::decode(letter.to()).shard();
  Channel& channel = channels_.at(to.value);
  if (channel.more_stored || channel.full() || channel.last_held_back > channel.last_held) {
    channel.last_held_back = letter.number();
    return false;
  }
  busy_.insert(to);
  channel.hold(std::move(letter));
  return true;
}

void Outbox::take(const Receipt& receipt, storage::Writes& entry) {
  const ShardId to = shard_numbered(receipt.to());
  Channel& channel = channels_.at(to.value);
  auto kept = channel.held.begin();
  for (; kept != channel.held.end() && kept->number() <= receipt.through(); ++kept) {
    entry.erase(key(to, kept->number()));
    channel.held_bytes -= kept->body().size();
  }
  channel.held.erase(channel.held.begin(), kept);
  if (channel.held.empty() && channel.held.capacity() > kIdleLetters) channel.held.shrink_to_fit();
}

void Outbox::collect(Instant now, std::vector<Mail>& mail) {
  const auto is_idle_after_sending = [&](ShardId to) {
    Channel& channel = channels_.at(to.value);
    const bool awaits_receipt =
        !channel.held.empty() && channel.held.front().number() <= channel.sent_through;
    if (awaits_receipt && now < channel.resend_at) return false;
    if (channel.more_stored && !channel.full()) refill(to, channel);
    if (channel.held.empty()) return true;
    mail.push_back(pack(to, channel));
    channel.sent_through = channel.last_held;
    channel.resend_at = now + kResendAfter;
    return false;
  };
  for (auto to = busy_.begin(); to != busy_.end();) {
    to = is_idle_after_sending(*to) ? busy_.erase(to) : std::next(to);
  }
}

void Outbox::Channel::hold(Letter letter) {
  last_held = letter.number();
  held_bytes += letter.body().size();
  held.push_back(std::move(letter));
}

std::string Outbox::key(ShardId to, uint64_t number) const {
  std::string key = storage::key_in(shard_, storage::Space::kOutbox);
  key += static_cast<char>(to.value);
  storage::append_number(key, number);
  return key;
}

void Outbox::refill(ShardId to, Channel& channel) {
  store_.scan({key(to, channel.last_held + 1), key(to.next(), 0)}, storage::Order::kAscending,
              [&](std::string_view /*key*/, std::string_view value) {
                channel.hold(decode<Letter>(value));
                return !channel.full();
              });
  channel.more_stored = channel.full();
}

Mail Outbox::pack(ShardId to, const Channel& channel) const {
  Mail mail;
  mail.set_from(shard_.value);
  mail.set_to(to.value);
  for (const Letter& letter : channel.held) *mail.add_letters() = letter;

  // A replaced letter still travels, empty. The receiver marks it, and so ignores it if a later
  // owner of this shard should send it whole.
  std::set<std::tuple<std::string_view, std::string_view, std::string_view>> newer;
  for (int at = mail.letters_size() - 1; at >= 0; --at) {
    const Letter& letter = channel.held[at];
    if (letter.replaceable_by().empty()) continue;
    if (newer.emplace(letter.replaceable_by(), letter.to(), letter.command()).second) continue;
    mail.mutable_letters(at)->Clear();
    mail.mutable_letters(at)->set_number(letter.number());
  }
  return mail;
}

}  // namespace odeon::runtime

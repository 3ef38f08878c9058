#include "actors/paste/paste.h"

#include "actors/paste/ledger.h"
#include "actors/paste/link.h"
#include "actors/service/secrets.h"

namespace odeon::paste {
namespace {

// A text up to this size is part of the state, and so costs no second key to write or to read.
constexpr size_t kMaxShortBytes = 4 * kKiB;
constexpr std::string_view kLongText = "t";  // The only row: LongText.
constexpr std::string_view kExpiryTimer = "expiry";

}  // namespace

Result<Creation> Paste::on(Turn& turn, const Create& request) {
  Creation creation;
  creation.set_is_link_taken(is_stored());
  if (is_stored()) return creation;
  if (request.is_store_full()) {
    return refuse(UNAVAILABLE, "pastebin_full", "this server has no room for a paste of that size")
        .retry_after(std::chrono::minutes{1});
  }

  state_.set_bytes(request.text().size());
  state_.set_created_at(to_millis(turn.now()));
  if (request.has_life_milliseconds()) {
    state_.set_expires_at(state_.created_at() + request.life_milliseconds());
  }
  state_.set_burns(request.burns());
  state_.set_delete_token(request.delete_token());
  if (state_.bytes() <= kMaxShortBytes) {
    state_.set_short_text(request.text());
  } else {
    LongText text;
    text.set_text(request.text());
    turn.put(kLongText, text);
  }
  if (const auto end = expiry()) {
    turn.set_timer(kExpiryTimer, *end, Expire{});
    creation.set_expires_at(to_millis(*end));
  }

  Listing listing;
  listing.set_link(parse_link(turn.id()).value());
  listing.set_bytes(state_.bytes());
  listing.set_created_at(state_.created_at());
  turn.send<Ledger>(Ledger::kId, listing);
  return creation;
}

Result<Contents> Paste::on(Turn& turn, const Read& /*request*/) {
  Contents contents;
  if (!is_alive(turn)) return contents;
  contents.set_bytes(state_.bytes());
  contents.set_created_at(state_.created_at());
  if (const auto end = expiry()) contents.set_expires_at(to_millis(*end));
  contents.set_burns(state_.burns());
  if (!state_.burns()) contents.set_text(text(turn));
  return contents;
}

Result<Contents> Paste::on(Turn& turn, const Burn& /*request*/) {
  auto contents = on(turn, Read{});
  if (contents->burns()) {
    contents->set_text(text(turn));
    remove(turn);
  }
  return contents;
}

Result<Deletion> Paste::on(Turn& turn, const Delete& request) {
  Deletion deletion;
  if (!is_alive(turn)) return deletion;
  deletion.set_was_found(true);
  deletion.set_was_allowed(request.by_admin() ||
                           is_same_secret(request.token(), state_.delete_token()));
  if (deletion.was_allowed()) remove(turn);
  return deletion;
}

void Paste::on(Turn& turn, const Expire& /*notice*/) {
  if (!is_stored()) return;
  if (!is_alive(turn)) return remove(turn);
  const auto end = expiry();
  end ? turn.set_timer(kExpiryTimer, *end, Expire{}) : turn.cancel_timer(kExpiryTimer);
}

bool Paste::is_alive(const Turn& turn) const {
  return is_stored() && turn.now() < expiry().value_or(Time::max());
}

std::optional<Time> Paste::expiry() const {
  std::optional<Time> end;
  if (state_.has_expires_at()) end = from_millis(state_.expires_at());
  if (!max_age_) return end;
  return std::min(end.value_or(Time::max()), from_millis(state_.created_at()) + *max_age_);
}

std::string Paste::text(Turn& turn) const {
  if (!state_.short_text().empty()) return state_.short_text();
  return std::move(*turn.get<LongText>(kLongText).value().mutable_text());
}

void Paste::remove(Turn& turn) {
  if (state_.short_text().empty()) turn.erase(kLongText);
  turn.cancel_timer(kExpiryTimer);
  state_.Clear();
  Delist delist;
  delist.set_link(parse_link(turn.id()).value());
  turn.send<Ledger>(Ledger::kId, delist);
}

void declare_kinds(Kinds& kinds, std::optional<Duration> max_age) {
  kinds.add<Paste>(max_age);
  kinds.add<Ledger>();
  Expire notice;
  notice.set_max_age_milliseconds(max_age.value_or(Duration::zero()).count());
  kinds.notify<Paste>(notice);
}

}  // namespace odeon::paste

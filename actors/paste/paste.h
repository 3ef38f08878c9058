// One paste. Its id is its link.
//
// It is gone from the moment that it expires, whether or not its timer has run yet. Once removed it
// leaves nothing in the store.
#pragma once

#include "actors/paste/paste.pb.h"
#include "runtime/entity.h"

namespace odeon::paste {

class Paste : public Entity<PasteState> {
 public:
  static constexpr std::string_view kKind = "paste";
  using Commands = CommandList<Create, Read, Burn, Delete, Expire>;

  // No paste lives longer than `max_age`, if there is one.
  explicit Paste(std::optional<Duration> max_age) : max_age_{max_age} {}

  Result<Creation> on(Turn& turn, const Create& request);
  Result<Contents> on(Turn& turn, const Read& request);
  Result<Contents> on(Turn& turn, const Burn& request);
  Result<Deletion> on(Turn& turn, const Delete& request);
  void on(Turn& turn, const Expire& notice);

 private:
  bool is_stored() const { return state_.bytes() > 0; }
  bool is_alive(const Turn& turn) const;
  std::optional<Time> expiry() const;
  std::string text(Turn& turn) const;
  void remove(Turn& turn);

  std::optional<Duration> max_age_;
};

// Adds pastes and their ledger. A change of `max_age` reaches the pastes that sleep.
void declare_kinds(Kinds& kinds, std::optional<Duration> max_age);

}  // namespace odeon::paste

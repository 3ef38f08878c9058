// The pastebin's entities on the test harness.
#pragma once

#include <gmock/gmock.h>

#include "actors/paste/ledger.h"
#include "actors/paste/paste.h"
#include "tests/support/harness.h"

namespace odeon::paste {

using namespace std::chrono_literals;

inline Kinds kinds_with(std::optional<Duration> max_age = {}) {
  Kinds kinds;
  declare_kinds(kinds, max_age);
  return kinds;
}

inline Create draft(const std::string& text, std::optional<Duration> life = {}) {
  Create create;
  create.set_text(text);
  create.set_delete_token("the token");
  if (life) create.set_life_milliseconds(life->count());
  return create;
}

class Bin : public test::Harness {
 public:
  explicit Bin(std::optional<Duration> max_age = {}) : Harness{kinds_with(max_age)} {}

  std::string text_of(std::string_view link) { return call<Paste>(link, Read{}).value().text(); }
  Usage usage() { return call<Ledger>(Ledger::kId, GetUsage{}).value(); }

  Deletion remove(std::string_view link, const std::string& token = "the token") {
    Delete command;
    command.set_token(token);
    return call<Paste>(link, command).value();
  }

  // Snapshots, rows and timers.
  size_t stored_keys() { return machine().store().count(storage::Space::kEntity); }
};

}  // namespace odeon::paste

// What operators have changed, in order. There is one for the cluster, and nothing is taken from
// it.
#pragma once

#include "actors/console/console.pb.h"
#include "runtime/entity.h"

namespace odeon::console {

class AuditLog : public Entity<AuditState> {
 public:
  static constexpr std::string_view kKind = "audit";
  static constexpr std::string_view kId = "log";
  using Commands = CommandList<AuditEntry, ReadAudit>;

  void on(Turn& turn, AuditEntry entry) {
    state_.set_last_number(state_.last_number() + 1);
    entry.set_number(state_.last_number());
    entry.set_ran_at(to_millis(turn.received_at()));
    turn.put(row(kEntries, entry.number()), entry);
  }

  // The newest first.
  static Result<AuditPage> on(Turn& turn, const ReadAudit& request) {
    AuditPage page;
    const uint64_t before = request.has_before() ? request.before() : UINT64_MAX;
    turn.scan<AuditEntry>(Rows::in(kEntries).before(row(kEntries, before)).descending(),
                          [&](AuditEntry entry) {
                            *page.add_entries() = std::move(entry);
                            return static_cast<uint64_t>(page.entries_size()) < request.count();
                          });
    return page;
  }

 private:
  static constexpr char kEntries = 'e';
};

}  // namespace odeon::console

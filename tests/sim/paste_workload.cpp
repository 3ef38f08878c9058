// Checks the pastebin: a link is never given twice, a paste burns for at most one reader, what is
// gone stays gone, and the ledger ends up listing exactly the pastes that there are.

#include <deque>

#include "actors/paste/ledger.h"
#include "actors/paste/link.h"
#include "actors/paste/paste.h"
#include "tests/sim/workload.h"

namespace odeon::sim {
namespace {

using paste::Contents;
using paste::Paste;

// Steps choose among the newest few links, so that they meet.
constexpr size_t kBusyLinks = 3;

// What clients know of one link. Its two rival creations are sent at one moment.
struct Link {
  std::string id;
  std::optional<std::string> acknowledged_text;
  bool may_be_gone = false;
  bool is_gone = false;
  int burnings = 0;
};

class Pastes : public Workload {
 public:
  void declare(Kinds& kinds) override { paste::declare_kinds(kinds, {}); }
  uint8_t shards() const override { return ledger().shard().value + 1; }

  void step(SimCluster& cluster, SimNode& node) override {
    Schedule& schedule = cluster.schedule();
    if (links_.size() < kBusyLinks || schedule.chance(15)) return create(cluster, node);
    Link& link = links_[links_.size() - 1 - schedule.below(kBusyLinks)];
    // Until its creations are answered, one of them might yet come after a removal.
    if (creating_.contains(link.id)) return;
    if (schedule.chance(70)) return read(node, link);
    link.may_be_gone = true;
    node.call(Call::to(entity(link), paste::Burn{}, Mode::kWrite), [&link](const Answer& answer) {
      if (!answer.body || !decode<Contents>(*answer.body).burns()) return;
      require(++link.burnings == 1, "paste {} burnt for two readers", link.id);
      link.is_gone = true;
    });
  }

  void check(SimCluster& cluster) override {
    paste::Usage found;
    for (const Link& link : links_) {
      const auto contents = decode<Contents>(
          call_and_wait(cluster, Call::to(entity(link), paste::Read{}, Mode::kRead)));
      see(link, link.is_gone, link.acknowledged_text.has_value(), contents);
      found.set_pastes(found.pastes() + (contents.bytes() > 0 ? 1 : 0));
      found.set_bytes(found.bytes() + contents.bytes());
    }
    const auto usage = decode<paste::Usage>(
        call_and_wait(cluster, Call::to(ledger(), paste::GetUsage{}, Mode::kRead)));
    require(usage.pastes() == found.pastes() && usage.bytes() == found.bytes(),
            "the ledger has {} pastes of {} bytes, and there are {} of {}", usage.pastes(),
            usage.bytes(), found.pastes(), found.bytes());
  }

 private:
  static EntityId ledger() { return {paste::Ledger::kKind, paste::Ledger::kId}; }
  static EntityId entity(const Link& link) { return {Paste::kKind, link.id}; }

  void create(SimCluster& cluster, SimNode& node) {
    Link& link = links_.emplace_back();
    do {
      link.id = paste::link_text(++last_link_);
    } while (entity(link).shard().value >= shards());
    paste::Create create;
    create.set_burns(cluster.schedule().chance(60));
    for (SimNode* rival : {&node, cluster.any_running_node()}) {
      create.mutable_text()->push_back('x');
      creating_.insert(link.id);
      rival->call(Call::to(entity(link), create, Mode::kWrite),
                  [this, &link, text = create.text()](const Answer& answer) {
                    if (!answer.body && answer.body.error().status() == OUTCOME_UNKNOWN) return;
                    creating_.erase(creating_.find(link.id));
                    if (!answer.body || decode<paste::Creation>(*answer.body).is_link_taken())
                      return;
                    require(!link.acknowledged_text, "link {} was given twice", link.id);
                    link.acknowledged_text = text;
                  });
    }
  }

  static void read(SimNode& node, const Link& link) {
    node.call(Call::to(entity(link), paste::Read{}, Mode::kRead),
              [&link, was_gone = link.is_gone,
               was_made = link.acknowledged_text.has_value()](const Answer& answer) {
                if (answer.body) see(link, was_gone, was_made, decode<Contents>(*answer.body));
              });
  }

  static void see(const Link& link, bool was_gone, bool was_made, const Contents& contents) {
    if (contents.bytes() == 0) {
      return require(!was_made || link.may_be_gone, "paste {} is lost", link.id);
    }
    require(!was_gone, "paste {} came back after it burnt", link.id);
    require(!was_made || contents.bytes() == link.acknowledged_text->size(),
            "paste {} was overwritten", link.id);
  }

  std::deque<Link> links_;
  std::multiset<std::string> creating_;
  uint64_t last_link_ = 0;
};

const Registration<Pastes> kRegistration{"pastes"};

}  // namespace
}  // namespace odeon::sim

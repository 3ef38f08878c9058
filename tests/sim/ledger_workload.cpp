// Checks the runtime's guarantees on ledgers. A ledger only grows, so a history of it is
// linearizable if all that was seen is a prefix of the final ledger, and nothing that began after a
// length was seen saw less.

#include "tests/sim/backup.h"
#include "tests/sim/ledger.h"
#include "tests/sim/workload.h"
#include "tests/support/harness.h"

namespace odeon::sim {
namespace {

constexpr uint8_t kLedgerShards = 2;
constexpr size_t kLedgers = 3;

struct Write {
  enum class Fate { kUnknown, kAcknowledged, kRefused, kPending };

  size_t ledger = 0;
  AddLine line;
  Fate fate = Fate::kUnknown;
  const SimNode* node = nullptr;
  cluster::NodeInfo node_then;
  bool was_retried = false;
};

// What clients know of one ledger.
struct Knowledge {
  std::string id;
  uint64_t least_length = 0;           // The most that has been acknowledged or strongly read.
  std::map<uint64_t, uint64_t> marks;  // By place, from any answer or event.
};

struct Backup {
  Backup(SimCluster& cluster, const std::vector<Knowledge>& known)
      : taking{cluster, kLedgerShards} {
    for (const Knowledge& one : known) least_lengths.push_back(one.least_length);
  }

  SimBackup taking;
  std::vector<uint64_t> least_lengths;
};

class Ledgers : public Workload {
 public:
  Ledgers() {
    for (int count = 0; known_.size() < kLedgers; ++count) {
      const std::string id = std::to_string(count);
      const ShardId shard = EntityId{Ledger::kKind, id}.shard();
      if (shard.value == known_.size() % kLedgerShards) known_.push_back({id});
    }
  }

  void declare(Kinds& kinds) override { kinds.add<Ledger>(); }
  uint8_t shards() const override { return kLedgerShards; }

  // Each node has a viewer of the first ledger, which catches up only when it is given cause to.
  void on_start(SimCluster& /*cluster*/, SimNode& node) override {
    viewed_[&node] = 0;
    node.watch(entity(0));
    catch_up(node);
    node.on_delivery = [this, &node](const Delivery& delivery) {
      for (const auto& publication : delivery.publications) {
        for (const Event& event : publication->events) view(node, decode<Head>(event.data()));
      }
      if (!delivery.interrupted.empty()) catch_up(node);
    };
  }

  void step(SimCluster& cluster, SimNode& node) override {
    Schedule& schedule = cluster.schedule();
    // Backups hold letters up, so most runs have none.
    if (!has_backups_) has_backups_ = schedule.chance(30);
    if (*has_backups_ && (backups_.empty() || backups_.back().taking.is_over()) &&
        schedule.chance(30)) {
      backups_.emplace_back(cluster, known_);
    }
    const size_t ledger = schedule.below(kLedgers);
    // A deposed primary's own writes would hold its reads back, and so hide one that is stale.
    const bool only_reads = only_reads_.try_emplace(&node, schedule.chance(30)).first->second;
    if (only_reads || schedule.chance(25)) {
      return read(node, ledger, schedule.chance(70) ? Mode::kRead : Mode::kReadOrStale);
    }
    for (size_t burst = 1 + schedule.below(3); burst > 0; --burst) {
      Write& write = writes_.emplace_back(Write{ledger, {}, {}, &node, node.info()});
      write.line.set_mark(writes_.size());
      if (schedule.chance(*has_backups_ ? 90 : 30))
        write.line.set_copy_to(known_[schedule.below(kLedgers)].id);
      if (schedule.chance(15)) write.line.set_timer_ms(1 + schedule.below(200));
      const Mode mode = schedule.chance(40) ? Mode::kWriteOrPend : Mode::kWrite;
      send(cluster, node, write, mode, /*has_key=*/schedule.chance(40));
    }
  }

  void check(SimCluster& cluster) override {
    std::vector<WholeLedger> wholes;
    for (size_t ledger = 0; ledger < kLedgers; ++ledger) {
      wholes.push_back(decode<WholeLedger>(
          call_and_wait(cluster, Call::to(entity(ledger), ReadAll{}, Mode::kRead))));
      check_lines(ledger, wholes.back());
    }
    for (size_t ledger = 0; ledger < kLedgers; ++ledger) check_sequels(ledger, wholes);
    for (const auto& [node, length] : viewed_) {
      require(!node->is_up() || length == static_cast<uint64_t>(wholes[0].lines_size()),
              "the viewer on {} stopped at line {}", node->name(), length);
    }
    for (const Backup& backup : backups_) check_restored(backup);
    call_and_wait(cluster, Call::to(entity(0), AddLine{}, Mode::kWrite));
  }

 private:
  EntityId entity(size_t ledger) const { return {Ledger::kKind, known_[ledger].id}; }

  void send(SimCluster& cluster, SimNode& node, Write& write, Mode mode, bool has_key) {
    Call call = Call::to(entity(write.ledger), write.line, mode);
    if (has_key) call.retry_key = std::to_string(write.line.mark());
    const uint64_t least = write.was_retried ? 0 : known_[write.ledger].least_length + 1;
    node.call(std::move(call), [=, this, &cluster, &write](const Answer& answer) {
      if (answer.pending) {
        if (!write.was_retried) write.fate = Write::Fate::kPending;
      } else if (answer.body) {
        const auto head = decode<Head>(*answer.body);
        require(head.mark() == write.line.mark(), "write {} got another's answer",
                write.line.mark());
        write.fate = Write::Fate::kAcknowledged;
        see(write.ledger, head, least);
      } else if (answer.body.error().status() != OUTCOME_UNKNOWN) {
        require(answer.body.error().status() == UNAVAILABLE, "{}", answer.body.error().detail());
        if (!write.was_retried) write.fate = Write::Fate::kRefused;
      } else if (has_key && !std::exchange(write.was_retried, true)) {
        cluster.schedule().after({}, [=, this, &cluster, &write] {
          if (SimNode* other = cluster.any_running_node()) send(cluster, *other, write, mode, true);
        });
      }
    });
  }

  void read(SimNode& node, size_t ledger, Mode mode) {
    const uint64_t least = known_[ledger].least_length;
    node.call(Call::to(entity(ledger), ReadHead{}, mode), [=, this](const Answer& answer) {
      if (!answer.body) return;
      require(!answer.stale || mode == Mode::kReadOrStale, "a strong read was answered stale");
      see(ledger, decode<Head>(*answer.body), answer.stale ? 0 : least);
    });
  }

  void see(size_t ledger, const Head& head, uint64_t least) {
    Knowledge& known = known_[ledger];
    require(head.length() >= least, "ledger {} was seen with {} lines, when it had at least {}",
            ledger, head.length(), least);
    known.least_length = std::max(known.least_length, head.length());
    if (head.length() == 0) return;
    const uint64_t mark = known.marks.try_emplace(head.length(), head.mark()).first->second;
    require(mark == head.mark(), "line {} of ledger {} was seen as write {} and as write {}",
            head.length(), ledger, mark, head.mark());
  }

  void view(SimNode& node, const Head& head) {
    see(0, head, 0);
    if (head.length() == viewed_[&node] + 1) viewed_[&node] = head.length();
    if (head.length() > viewed_[&node]) catch_up(node);
  }

  void catch_up(SimNode& node) {
    node.call(Call::to(entity(0), ReadHead{}, Mode::kRead), [this, &node](const Answer& answer) {
      if (!answer.body) return node.post(Duration{50}, [this, &node] { catch_up(node); });
      viewed_[&node] = std::max(viewed_[&node], decode<Head>(*answer.body).length());
    });
  }

  void check_lines(size_t ledger, const WholeLedger& whole) const {
    for (const auto& [place, mark] : known_[ledger].marks) {
      require(static_cast<int>(place) <= whole.lines_size() && whole.lines()[place - 1] == mark,
              "line {} of ledger {} was seen as write {}, and is lost", place, ledger, mark);
    }
    std::set<uint64_t> present;
    std::map<std::pair<uint64_t, uint64_t>, uint64_t> last_from_boot;
    for (const uint64_t mark : whole.lines()) {
      const Write& write = writes_.at(mark - 1);
      require(present.insert(mark).second, "write {} took effect twice", mark);
      require(write.fate != Write::Fate::kRefused, "write {} was refused, and took effect", mark);
      if (write.was_retried || write.fate == Write::Fate::kUnknown) continue;
      uint64_t& last = last_from_boot[{write.node_then.disk(), write.node_then.boot()}];
      require(std::exchange(last, mark) < mark, "write {} was overtaken on its way", mark);
    }
    for (const Write& write : writes_) {
      const bool disk_is_lost = write.node->info().disk() != write.node_then.disk();
      if (write.ledger != ledger || write.fate != Write::Fate::kPending || disk_is_lost) continue;
      require(present.contains(write.line.mark()), "pending write {} is lost", write.line.mark());
    }
  }

  // Letters and timers: each once, and the letters in their sender's order.
  void check_sequels(size_t ledger, const std::vector<WholeLedger>& wholes) const {
    const auto line_of = [this](uint64_t mark) -> const AddLine& { return writes_[mark - 1].line; };
    for (size_t to = 0; to < kLedgers; ++to) {
      std::vector<uint64_t> sent;
      std::vector<uint64_t> got;
      for (const uint64_t mark : wholes[ledger].lines()) {
        if (line_of(mark).copy_to() == known_[to].id) sent.push_back(mark);
      }
      for (const uint64_t mark : wholes[to].copies()) {
        if (writes_[mark - 1].ledger == ledger) got.push_back(mark);
      }
      require(sent == got, "ledger {} sent {} letters to ledger {}, which got {} or another order",
              ledger, sent.size(), to, got.size());
    }
    std::multiset<uint64_t> set;
    for (const uint64_t mark : wholes[ledger].lines()) {
      if (line_of(mark).timer_ms() > 0) set.insert(mark);
    }
    const std::multiset<uint64_t> rung{wholes[ledger].rings().begin(),
                                       wholes[ledger].rings().end()};
    require(set == rung, "ledger {} set {} timers, and {} rang", ledger, set.size(), rung.size());
  }

  void check_restored(const Backup& backup) {
    if (!backup.taking.result()) return;
    Kinds kinds;
    declare(kinds);
    test::Harness restored{kinds};
    restored.machine().store().write({&*backup.taking.result(), 1});
    restored.restart();
    restored.advance(std::chrono::hours{1});
    std::vector<WholeLedger> wholes;
    for (size_t ledger = 0; ledger < kLedgers; ++ledger) {
      wholes.push_back(restored.call<Ledger>(known_[ledger].id, ReadAll{}).value());
      require(std::cmp_greater_equal(wholes.back().lines_size(), backup.least_lengths[ledger]),
              "a backup lacks acknowledged lines of ledger {}", ledger);
    }
    for (size_t ledger = 0; ledger < kLedgers; ++ledger) check_sequels(ledger, wholes);
  }

  std::vector<Knowledge> known_;
  std::optional<bool> has_backups_;
  std::deque<Backup> backups_;
  std::deque<Write> writes_;  // The mark is the place here, from 1.
  std::map<SimNode*, uint64_t> viewed_;
  std::map<SimNode*, bool> only_reads_;
};

const Registration<Ledgers> kRegistration{"ledgers"};

}  // namespace
}  // namespace odeon::sim

// An entity that writes down all that happens to it, in order, so that nothing lost or repeated
// can go unseen.
#pragma once

#include "runtime/entity.h"
#include "tests/sim/ledger.pb.h"

namespace odeon::sim {

class Ledger : public Entity<LedgerState> {
 public:
  static constexpr std::string_view kKind = "ledger";
  using Commands = CommandList<AddLine, CopyLine, RingLine, ReadHead, ReadAll>;

  Result<Head> on(Turn& turn, const AddLine& line) {
    Head& head = *state_.mutable_head();
    head.set_length(head.length() + 1);
    head.set_mark(line.mark());
    write(turn, kLines, head.length(), line.mark());
    turn.publish(make_event("lines", head.length(), "line", head));
    if (!line.copy_to().empty()) {
      CopyLine copy;
      copy.set_mark(line.mark());
      turn.send<Ledger>(line.copy_to(), copy);
    }
    if (line.timer_ms() > 0) {
      RingLine ring;
      ring.set_mark(line.mark());
      turn.set_timer(row(kRings, line.mark()), turn.now() + Duration{line.timer_ms()}, ring);
    }
    return head;
  }

  void on(Turn& turn, const CopyLine& copy) {
    state_.set_copies(state_.copies() + 1);
    write(turn, kCopies, state_.copies(), copy.mark());
  }

  void on(Turn& turn, const RingLine& ring) {
    state_.set_rings(state_.rings() + 1);
    write(turn, kRings, state_.rings(), ring.mark());
  }

  Result<Head> on(Turn& /*turn*/, const ReadHead& /*read*/) { return state_.head(); }

  static Result<WholeLedger> on(Turn& turn, const ReadAll& /*read*/) {
    WholeLedger whole;
    read(turn, kLines, *whole.mutable_lines());
    read(turn, kCopies, *whole.mutable_copies());
    read(turn, kRings, *whole.mutable_rings());
    return whole;
  }

 private:
  static constexpr char kLines = 'l';
  static constexpr char kCopies = 'c';
  static constexpr char kRings = 'r';

  static void write(Turn& turn, char table, uint64_t place, uint64_t mark) {
    Head line;
    line.set_mark(mark);
    turn.put(row(table, place), line);
  }

  static void read(Turn& turn, char table, google::protobuf::RepeatedField<uint64_t>& marks) {
    turn.scan<Head>(Rows::in(table), [&](const Head& line) {
      marks.Add(line.mark());
      return true;
    });
  }
};

}  // namespace odeon::sim

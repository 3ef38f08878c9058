#include "storage/net_effect.h"

#include <algorithm>

namespace odeon::storage {
namespace {

using Operation = Write::Operation;

// A letter's key is put only once, so the store cannot have had it before.
bool leaves_no_trace(const Write& first, const Write& last) {
  return first.operation == Operation::kPut && last.operation == Operation::kErase &&
         space_of(first.key) == Space::kOutbox;
}

void move_net(std::vector<Write>& run, std::vector<Write>& net) {
  std::ranges::stable_sort(run, {}, &Write::key);
  for (auto first = run.begin(); first != run.end();) {
    auto last = first;
    while (last + 1 != run.end() && last[1].key == first->key) ++last;
    if (!leaves_no_trace(*first, *last)) net.push_back(*last);
    first = last + 1;
  }
  run.clear();
}

}  // namespace

std::vector<Write> net_effect(std::span<const Writes> group) {
  std::vector<Write> net;
  std::vector<Write> run;
  for (const Writes& writes : group) {
    writes.for_each([&](const Write& write) {
      if (write.operation != Operation::kEraseRange) return run.push_back(write);
      move_net(run, net);
      net.push_back(write);
    });
  }
  move_net(run, net);
  return net;
}

}  // namespace odeon::storage

// This node's hits, on their way to the ledger. A hit is a link and a month, and nothing else.
//
// Each is added once, though the ledger be out of reach for a while. Those that have not been sent
// are lost in a crash.
#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "runtime/call.h"

namespace odeon::paste {

class HitCounter {
 public:
  // Makes a call, and waits for its answer.
  using Ask = std::function<Answer(Call)>;

  // Past this many unsent hits, which take 32 MiB, new ones are not counted.
  static constexpr size_t kMaxUnsent = 4 * kMiB;
  static constexpr int kTalliesPerCall = 64;

  // Safe from any thread.
  void count(uint64_t link, Time time);
  // What the ledger does not confirm is sent again the next time.
  void send(const Ask& ask);

 private:
  std::vector<Call> take_calls();
  void send_unconfirmed(const Ask& ask);

  std::mutex mutex_;
  std::vector<uint64_t> unsent_;  // Each is a month above a link.
  std::vector<Call> unconfirmed_;
};

}  // namespace odeon::paste

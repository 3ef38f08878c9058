// A loop's side of its actor. Calls and watches gather here and go to the runtime once in each
// round of the loop, and each answer finds its way back to whoever called.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "actors/service/request.h"
#include "runtime/runtime.h"

namespace odeon::bridge {

class RuntimePort : public Switchboard {
 public:
  // The runtime answers every call, unless the disk hangs.
  static constexpr Duration kPatience = std::chrono::seconds{30};

  RuntimePort(runtime::Runtime& runtime, runtime::Runtime::Receiver receiver);

  void call(Call call, std::function<void(Answer)> done) override;
  void watch(Watch watch) { gathered_.watches.push_back(std::move(watch)); }
  void flush();
  size_t unanswered() const { return waiting_.size(); }

  void answer(uint64_t id, Answer answer);
  // Answers the calls that were made before `instant` as best it can.
  void give_up_on_calls_before(Instant instant);

 private:
  struct Waiting {
    std::function<void(Answer)> done;
    Instant since;
    Mode mode;
  };

  runtime::Runtime& runtime_;
  Port port_;
  Requests gathered_;
  boost::unordered_flat_map<uint64_t, Waiting> waiting_;
  uint64_t last_id_ = 0;
};

}  // namespace odeon::bridge

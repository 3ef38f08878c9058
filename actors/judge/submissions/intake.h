// The submissions that this node has received, and has not yet passed on. Safe from any thread.
#pragma once

#include <mutex>
#include <set>

#include "config/units.h"

namespace odeon::judge {

class Intake {
 public:
  // Gives a submission its time, and holds it in the intake for as long as this lasts.
  class Stamp {
   public:
    explicit Stamp(Intake& intake) : intake_{intake} {
      const std::lock_guard lock{intake_.mutex_};
      place_ = intake_.times_.insert(time_now());
    }
    Stamp(const Stamp&) = delete;
    Stamp& operator=(const Stamp&) = delete;
    ~Stamp() {
      const std::lock_guard lock{intake_.mutex_};
      intake_.times_.erase(place_);
    }

    Time time() const { return *place_; }

   private:
    Intake& intake_;
    std::multiset<Time>::iterator place_;
  };

  // No submission from before `time` is here, and none can come.
  bool is_clear_before(Time time) const {
    const std::lock_guard lock{mutex_};
    return time_now() >= time && (times_.empty() || *times_.begin() >= time);
  }

 private:
  mutable std::mutex mutex_;
  std::multiset<Time> times_;
};

}  // namespace odeon::judge

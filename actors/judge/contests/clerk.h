// Tells each contest that has ended when this node has passed on all that it received for it.
//
// A node's calls to one entity keep their order, and queue behind its pending ones. So it is enough
// to wait until no submission from before the end is still in a route's hands, and then to say so.
// A node that is down or cut off says nothing, and the contest waits for it.
#pragma once

#include <thread>

#include "actors/judge/submissions/intake.h"
#include "actors/service/service.h"

namespace odeon::judge {

class Clerk {
 public:
  static constexpr Duration kPeriod{500};

  // Works until it is destroyed.
  Clerk(Backstage& backstage, const Intake& intake);

 private:
  void report();

  Backstage& backstage_;
  const Intake& intake_;
  std::jthread thread_;
};

}  // namespace odeon::judge

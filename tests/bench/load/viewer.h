// One viewer of a video. It accepts only the next event, and records the latency of each from the
// time when its post was due.
#pragma once

#include "load/client.h"
#include "load/latency.h"
#include "load/protocol.h"
#include "load/transcript.h"

namespace odeon::load {

class Viewer : public Client {
 public:
  Viewer(const Protocol& protocol, const Schedule& schedule, Transcript& transcript,
         Latencies& latencies)
      : protocol_(protocol), schedule_(schedule), transcript_(transcript), latencies_(latencies) {}

  size_t consume(std::string_view bytes, Time now, std::string& output) override;
  bool greeted() const override { return greeted_; }

 private:
  void take(const Message& message, std::string_view wire, std::string& output);

  const Protocol& protocol_;
  const Schedule& schedule_;
  Transcript& transcript_;
  Latencies& latencies_;
  uint64_t seen_ = 0;
  bool greeted_ = false;
};

}  // namespace odeon::load

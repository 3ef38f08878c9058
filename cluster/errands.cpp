#include "cluster/errands.h"

#include "cluster/wire_format.h"

namespace odeon::cluster {

void Errands::send(DiskId to, const Call& call, Done done) {
  Frame* frame = peers_.frame_to(to);
  if (frame == nullptr) return done({unavailable()});
  ForwardedCall& packed = *frame->add_errands();
  pack(call, packed);
  packed.set_ticket(++last_ticket_);
  sent_[last_ticket_] = {to, std::move(done)};
}

void Errands::take(const Peer& from, Frame& frame) {
  for (ForwardedCall& packed : *frame.mutable_errands()) {
    const Caller caller{from.port, packed.ticket()};
    arrived_.emplace_back(unpack(std::move(packed))).caller = caller;
  }
  for (ForwardedAnswer& packed : *frame.mutable_errand_answers()) {
    if (const auto sent = sent_.extract(packed.ticket())) {
      sent.mapped().done(unpack(std::move(packed)));
    }
  }
}

void Errands::on_reset(DiskId disk) {
  std::erase_if(sent_, [&](const auto& entry) {
    if (entry.second.to == disk) entry.second.done({outcome_unknown()});
    return entry.second.to == disk;
  });
}

void Errands::answer(Caller caller, Answer answer) {
  Frame* frame = peers_.frame_to(caller.port);
  if (frame == nullptr) return;
  ForwardedAnswer& packed = *frame->add_errand_answers();
  packed.set_ticket(caller.id);
  pack(std::move(answer), packed);
}

}  // namespace odeon::cluster

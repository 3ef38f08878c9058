// The runtime's calls, answers and events, as they are sent to another node or stored.
#pragma once

#include "cluster/cluster.pb.h"
#include "runtime/call.h"

namespace odeon::cluster {

// The caller is left out.
void pack(const Call& call, ForwardedCall& packed);
Call unpack(ForwardedCall packed);

void pack(Answer answer, ForwardedAnswer& packed);
Answer unpack(ForwardedAnswer packed);

void pack(const Watch& watch, ForwardedWatch& packed);
Watch unpack(const ForwardedWatch& packed);

void pack(const Publication& publication, ForwardedEvents& packed);
Publication unpack(const ForwardedEvents& packed);

}  // namespace odeon::cluster

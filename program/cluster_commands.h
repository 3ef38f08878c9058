#pragma once

#include "actors/console/console.h"
#include "cluster/io/administration.h"

namespace odeon::program {

// The console knows no cluster and the cluster no console, so they meet here.
void add_cluster_commands(console::Console& console, cluster::Administration& cluster,
                          const Kinds& kinds);

}  // namespace odeon::program

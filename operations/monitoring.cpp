// The routes that a monitor polls, and the gauges that are read only when it does.

#include <unistd.h>

#include <fstream>

#include "operations/operations.pb.h"
#include "operations/workings.h"
#include "runtime/host.h"

namespace odeon::operations {
namespace {

using metrics::Gauge;

constexpr std::string_view kMonitor = "monitor";
constexpr std::string_view kMetricsType = "text/plain; version=0.0.4; charset=utf-8";

Task get_metrics(Request& request) {
  const MetricsText metrics =
      co_await request.ask_desk<MetricsText>(kMonitor, GetMetrics{}, Mode::kRead);
  Response response{.content_type = kMetricsType};
  response.body = metrics.text();
  co_return response;
}

Task get_cluster(Request& request) {
  co_return ok(
      co_await request.ask_desk<cluster::ClusterView>(kMonitor, GetCluster{}, Mode::kRead));
}

void sample_entities(const runtime::Host& host) {
  size_t waiting = 0;
  size_t deepest = 0;
  host.active().for_each([&](const runtime::Slot& slot) {
    waiting += slot.backlog();
    deepest = std::max(deepest, slot.backlog());
  });
  Gauge{"odeon_entities", "Entities that are active"}.set(host.active().size());
  Gauge{"odeon_entity_bytes", "Their memory"}.set(host.active().memory_bytes());
  Gauge{"odeon_mailbox_waiting", "Commands that wait for a turn"}.set(waiting);
  Gauge{"odeon_mailbox_deepest", "The most that wait for one entity"}.set(deepest);
  Gauge{"odeon_calls_unanswered", "Calls that wait for a turn or a commit"}.set(
      host.unanswered_calls());
}

void sample_cluster(const cluster::Administration& cluster) {
  const cluster::ClusterView view = cluster.view();
  size_t down = 0;
  for (const cluster::NodeView& node : view.nodes()) {
    down += node.up() ? 0 : 1;
    if (node.name() != cluster.own_name()) continue;
    Gauge{"odeon_shards_owned", "Shards of which this node is the primary"}.set(node.primaries());
    Gauge{"odeon_pending_writes", "Writes that wait here for their owner"}.set(node.pending());
  }
  int fewest = INT_MAX;
  for (const cluster::ShardView& shard : view.shards())
    fewest = std::min(fewest, shard.in_sync_size());
  Gauge{"odeon_nodes_down", "Nodes that this one does not hear"}.set(down);
  Gauge{"odeon_replicas_fewest", "The smallest in-sync set of any shard"}.set(fewest);
  Gauge{"odeon_replication_lag_entries", "The most that a replica of a shard owned here is behind"}
      .set(cluster.replication_lag());
  Gauge{"odeon_log_entries", "In the logs of this node's replicas"}.set(cluster.log_entries());
}

void sample_process() {
  size_t pages = 0;
  std::ifstream{"/proc/self/statm"} >> pages >> pages;
  Gauge{"process_resident_memory_bytes", "Memory in use"}.set(pages * getpagesize());
}

}  // namespace

void declare_monitoring(Api& api) {
  api.route("GET /metrics", Access::role(kAdmin), get_metrics)
      .about("This node's figures, for Prometheus")
      .answers(200, kMetricsType);
  api.route("GET /admin/cluster", Access::role(kAdmin), get_cluster)
      .about("The nodes, and where each shard is")
      .answers<cluster::ClusterView>();
}

std::unique_ptr<metrics::Sampler> open_monitoring(const Workings& node) {
  runtime::Desk desk;
  desk.on<GetMetrics>([](const GetMetrics&) {
    Result<MetricsText> metrics;
    metrics->set_text(metrics::expose());
    return metrics;
  });
  desk.on<GetCluster>(
      [node](const GetCluster&) { return Result<cluster::ClusterView>{node.cluster.view()}; });
  node.runtime.open_desk(kMonitor, std::move(desk));

  return std::make_unique<metrics::Sampler>([node] {
    Gauge{"odeon_ready", "1 while /readyz says so"}.set(node.runtime.ready());
    node.runtime.visit_host(sample_entities);
    sample_cluster(node.cluster);
    sample_process();
  });
}

}  // namespace odeon::operations

// The commands about entities: which are active, which are busy, and what one holds.

#include <fmt/format.h>

#include <cmath>

#include "actors/service/secrets.h"
#include "actors/service/unicode.h"
#include "config/text.h"
#include "operations/inspection.h"
#include "operations/operations.pb.h"
#include "operations/workings.h"
#include "runtime/host.h"

namespace odeon::operations {
namespace {

using console::Order;
using console::Output;
using Audit = console::Command::Audit;

constexpr uint64_t kRows = 20;
constexpr uint64_t kMaxRows = 1000;

struct Figures {
  double per_second = 0;
  size_t waiting = 0;
  double idle_seconds = 0;

  // The least comes first.
  double place(ListEntities::Order order) const {
    if (order == ListEntities::RECENT) return idle_seconds;
    return order == ListEntities::HOT ? -per_second : -static_cast<double>(waiting);
  }
};

Figures figures_of(const runtime::Slot& slot, Instant now) {
  return {slot.pace.per_second(now), slot.backlog(),
          std::chrono::duration<double>{now - slot.used_at}.count()};
}

Figures figures_of(const EntityList::Row& row) {
  return {row.per_second(), row.waiting(), row.idle_seconds()};
}

EntityList list_own(const runtime::Host& host, const ListEntities& wish) {
  const Instant now = instant_now();
  std::vector<std::pair<double, const runtime::Slot*>> ranked;
  host.active().for_each([&](const runtime::Slot& slot) {
    if (!wish.kind().empty() && slot.entity.kind() != wish.kind()) return;
    const double place = figures_of(slot, now).place(wish.order());
    if (place != 0 || wish.order() == ListEntities::RECENT) ranked.emplace_back(place, &slot);
  });
  EntityList list;
  list.set_total(ranked.size());
  const auto end = ranked.begin() + std::min<ptrdiff_t>(wish.count(), std::ssize(ranked));
  std::partial_sort(ranked.begin(), end, ranked.end());
  ranked.erase(end, ranked.end());
  for (const auto& [place, slot] : ranked) {
    const Figures figures = figures_of(*slot, now);
    const std::string_view id = slot->entity.id();
    EntityList::Row& row = *list.add_rows();
    row.set_kind(std::string{slot->entity.kind()});
    row.set_id(is_utf8(id) ? std::string{id} : "0x" + to_hex(id));
    row.set_per_second(std::round(figures.per_second * 100) / 100);
    row.set_waiting(figures.waiting);
    row.set_bytes(slot->memory_bytes);
    row.set_idle_seconds(std::round(figures.idle_seconds * 1000) / 1000);
  }
  return list;
}

Result<Output> list_all(const Fleet& fleet, ListEntities::Order order, Result<std::string> kind,
                        Result<uint64_t> count) {
  if (!kind || !count) return Refused{kind ? count.error() : kind.error()};
  ListEntities wish;
  wish.set_order(order);
  wish.set_kind(*kind);
  wish.set_count(*count);
  auto replies = fleet.ask_all<EntityList>(wish);

  uint64_t total = 0;
  std::vector<EntityList::Row> rows;
  for (auto& [node, list] : replies.given) {
    total += list.total();
    for (const EntityList::Row& row : list.rows()) rows.emplace_back(row).set_node(node);
  }
  std::ranges::stable_sort(rows, {}, [&](const auto& row) { return figures_of(row).place(order); });
  rows.resize(std::min(rows.size(), *count));

  Output output = Output::table(rows);
  output.notes = notes_on(replies.lacking);
  if (total == 0) output.notes.emplace_back("There are none.");
  if (total > rows.size()) output.notes.push_back(fmt::format("{} of {}.", rows.size(), total));
  return output;
}

Result<std::string> kind_named(const Kinds& kinds, const std::string& written) {
  std::string kind = lower_ascii(written);
  if (kinds.find(kind) != nullptr) return kind;
  console::Words names;
  for (const auto& [name, unused] : kinds.all()) names.push_back(name);
  return invalid(fmt::format("KIND must be one of {}", fmt::join(names, ", ")));
}

Result<EntityId> entity_in(const Kinds& kinds, const Order& order) {
  const std::string& id = order.arguments[1];
  if (id.size() > EntityId::kMaxIdBytes) return invalid("ID is too long for an entity's");
  return kind_named(kinds, order.arguments[0]).map([&](const std::string& kind) {
    return EntityId{kind, id};
  });
}

Output where(const cluster::Administration& cluster, const EntityId& entity) {
  const cluster::ShardView shard = cluster.view().shards(entity.shard().value);
  cluster::EntityView view;
  view.set_shard(shard.id());
  view.set_primary(shard.primary());
  *view.mutable_in_sync() = shard.in_sync();
  return {{to_json(view)}};
}

Result<Output> show(runtime::Client& client, const EntityId& entity) {
  const Answer answer = client.call(Call::to(entity, Inspect{}, Mode::kReadOrStale)).get();
  return answer.body.map(decode<Inspection>).map([&](const Inspection& found) {
    Output output{{describe(found)}, {}, Output::Layout::kJson};
    if (found.is_cut_short()) output.notes.emplace_back("It has more than these.");
    if (answer.stale) output.notes.emplace_back("Its owner is out of reach, so this may be old.");
    return output;
  });
}

}  // namespace

void add_entity_commands(const Workings& node) {
  node.fleet.agent().on<ListEntities>([node](const ListEntities& wish) {
    Result<EntityList> list;
    node.runtime.visit_host([&](const runtime::Host& host) { list = list_own(host, wish); });
    return list;
  });

  node.console.add({"entities [KIND] [COUNT]", "The active entities, the last used first",
                    Audit::kNo, [node](const Order& order) {
                      const console::Words& words = order.arguments;
                      const bool has_kind =
                          words.size() > 1 || (!words.empty() && !parse_count(words[0]));
                      return list_all(node.fleet, ListEntities::RECENT,
                                      has_kind ? kind_named(node.kinds, words[0]) : "",
                                      order.number(has_kind ? 1 : 0, kRows, kMaxRows));
                    }});
  const auto ranking = [node](ListEntities::Order by) {
    return [node, by](const Order& order) {
      return list_all(node.fleet, by, "", order.number(0, kRows, kMaxRows));
    };
  };
  node.console.add({"hot [COUNT]", "The entities that take the most turns", Audit::kNo,
                    ranking(ListEntities::HOT)});
  node.console.add({"mailboxes [COUNT]", "The entities with the most waiting for a turn",
                    Audit::kNo, ranking(ListEntities::WAITING)});
  node.console.add(
      {"where KIND ID", "An entity's shard and its nodes", Audit::kNo, [node](const Order& order) {
         return entity_in(node.kinds, order).map([&](const EntityId& entity) {
           return where(node.cluster, entity);
         });
       }});
  // It changes nothing, but it may show what is private.
  node.console.add({"show KIND ID", "An entity's state and timers, as JSON", Audit::kYes,
                    [node](const Order& order) {
                      return entity_in(node.kinds, order).and_then([&](const EntityId& entity) {
                        return show(node.client, entity);
                      });
                    }});
}

}  // namespace odeon::operations

#include "actors/parking/import/command.h"

#include <fmt/core.h>

#include <array>
#include <atomic>
#include <future>

#include "actors/parking/import/listing.h"
#include "actors/parking/limits.h"
#include "actors/parking/parking.pb.h"
#include "actors/service/api.h"
#include "actors/service/json_reader.h"
#include "actors/service/json_writer.h"
#include "actors/service/unicode.h"
#include "config/text.h"

namespace odeon::parking {
namespace {

constexpr size_t kSenders = 4;
constexpr size_t kMaxPrefixSize = 64;

using Tally = std::array<std::atomic<size_t>, Imported::Outcome_ARRAYSIZE>;

void send_batch(RemoteNode& node, const std::vector<ListedLot*>& lots, Tally& tally) {
  LotPlans plans;
  for (const ListedLot* lot : lots) {
    LotPlan& plan = *plans.add_items();
    plan.set_id(lot->id);
    plan.set_name(lot->name);
    plan.set_lat(lot->place.lat);
    plan.set_lon(lot->place.lon);
    plan.set_capacity(lot->capacity);
  }
  const auto reply = node.request("POST", "/lots", to_json(plans));
  if (reply.status == NOT_FOUND) throw std::runtime_error{"the node does not run parking"};
  if (!reply.ok()) throw std::runtime_error{reply.detail + "; it is safe to import again"};

  ImportedList outcomes;
  JsonParser parser{/*max_depth=*/4};
  const auto read = parser.parse(reply.body).and_then([&](const boost::json::value* json) {
    return read_json(*json, outcomes);
  });
  if (!read || outcomes.items_size() != plans.items_size()) {
    throw std::runtime_error{"the server's answer is not Odeon's"};
  }
  for (int at = 0; at < outcomes.items_size(); ++at) {
    const Imported::Outcome outcome = outcomes.items(at).outcome();
    ++tally[outcome];
    if (outcome != Imported::ID_TAKEN) continue;
    lots[at]->fault =
        fmt::format("another lot, far away, has the id {}: give --prefix", lots[at]->id);
  }
}

// Returns what came of it, in words.
std::string send(RemoteNode& node, std::vector<ListedLot>& lots) {
  std::vector<std::vector<ListedLot*>> batches;
  for (ListedLot& lot : lots) {
    if (!lot.fault.empty()) continue;
    if (batches.empty() || batches.back().size() == kMaxLotsPerRequest) batches.emplace_back();
    batches.back().push_back(&lot);
  }
  Tally tally{};
  std::atomic<size_t> next = 0;
  std::vector<std::future<void>> senders;
  while (senders.size() < std::min(kSenders, batches.size())) {
    senders.push_back(std::async(std::launch::async, [&] {
      for (size_t at = next++; at < batches.size(); at = next++)
        send_batch(node, batches[at], tally);
    }));
  }
  for (auto& sender : senders) sender.get();
  return fmt::format(" ({} new, {} changed, {} unchanged)", tally[Imported::CREATED].load(),
                     tally[Imported::UPDATED].load(), tally[Imported::UNCHANGED].load());
}

Listing read(const Invocation& given) {
  for (const auto& [flag, value] : given.options) {
    if (!is_utf8(value)) throw std::runtime_error{flag + " must be UTF-8"};
    if (flag == "--prefix" && (value.size() > kMaxPrefixSize || !check_id(flag, value))) {
      throw std::runtime_error{
          fmt::format("--prefix must be 1 to {} of A-Z a-z 0-9 . _ : -", kMaxPrefixSize)};
    }
  }
  try {
    return read_listing(given.arguments.at(0), given.options);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error{fmt::format("{}: {}", given.arguments[0], error.what())};
  }
}

int import_lots(const Invocation& given) {
  const bool is_dry_run = given.options.contains("--dry-run");
  Listing listing = read(given);
  fmt::print("Taking {}.\n", printable(listing.columns));
  const std::string outcome = is_dry_run ? "" : send(*given.node, listing.lots);

  size_t imported = 0;
  uint64_t spaces = 0;
  for (const ListedLot& lot : listing.lots) {
    if (!lot.fault.empty()) {
      fmt::print("Skipped {}: {}\n", lot.where, printable(lot.fault));
      continue;
    }
    ++imported;
    spaces += lot.capacity;
    if (!is_dry_run) continue;
    fmt::print("{}\t{}\t{}, {}\t{}\n", lot.id, lot.capacity, lot.place.lat, lot.place.lon,
               printable(lot.name));
  }
  fmt::print("{} {} of {} lots, with {} spaces{}; skipped {}.\n",
             is_dry_run ? "Would import" : "Imported", imported, listing.lots.size(), spaces,
             outcome, listing.lots.size() - imported);
  if (imported == 0) throw std::runtime_error{"there is no lot to import"};
  return 0;
}

}  // namespace

Command import_command() {
  return {
      .name = "lots import",
      .help = "Add or update lots from CSV, GeoJSON, Excel or a shapefile",
      .arguments = {"FILE"},
      .options = {{"--id", "COL", "The column of ids"},
                  {"--name", "COL", "The column of names"},
                  {"--capacity", "COL", "The column of capacities"},
                  {"--lat", "COL", "The column of latitudes"},
                  {"--lon", "COL", "The column of longitudes"},
                  {"--point", "COL", "A column that holds \"lat, lon\", WKT or GeoJSON"},
                  {"--prefix", "TEXT", "Goes before every id, to keep files apart"},
                  {"--layer", "NAME", "The sheet or layer, if there are several"},
                  {"--crs", "CRS", "The projection, as in EPSG:32637, if the file declares none"},
                  {"--encoding", "NAME", "Of a CSV file (UTF-8) or a shapefile"},
                  {"--dry-run", "", "List what would be imported, and change nothing"}},
      .run = import_lots};
}

}  // namespace odeon::parking

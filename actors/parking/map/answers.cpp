#include "actors/parking/map/answers.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "actors/parking/map/geometry.h"
#include "actors/service/json_writer.h"

namespace odeon::parking {
namespace {

constexpr std::string_view kOpening = R"({"items":[)";

std::string_view text_at(const Found& found, int at) {
  const uint32_t begin = at == 0 ? 0 : found.ends(at - 1);
  return std::string_view{found.texts()}.substr(begin, found.ends(at) - begin);
}

void add_item(std::string& body, std::string_view text) {
  if (body.size() > kOpening.size()) body += ',';
  body += text;
}

}  // namespace

std::vector<uint32_t> fair_shares(const std::vector<uint32_t>& wants, uint32_t limit) {
  std::vector<size_t> order(wants.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t a, size_t b) { return wants[a] < wants[b]; });
  std::vector<uint32_t> shares(wants.size());
  size_t waiting = wants.size();
  for (const size_t at : order) {
    shares[at] = std::min<size_t>(wants[at], limit / waiting--);
    limit -= shares[at];
  }
  return shares;
}

Response lots_in_box(std::span<const Found> parts, uint64_t others, uint32_t limit) {
  uint64_t total = others;
  size_t bytes = 64;
  std::vector<uint32_t> sizes;
  for (const Found& part : parts) {
    total += part.total();
    bytes += part.texts().size() + part.ends_size();
    sizes.push_back(part.ends_size());
  }
  const std::vector<uint32_t> shares = fair_shares(sizes, limit);

  Response response;
  response.body.reserve(bytes);
  response.body = kOpening;
  std::unordered_set<uint64_t> given;
  for (size_t part = 0; part < parts.size(); ++part) {
    for (uint64_t taken = 0; taken < shares[part]; ++taken) {
      const auto at = static_cast<int>(taken * sizes[part] / shares[part]);
      if (parts.size() == 1 || given.insert(parts[part].id_hashes(at)).second) {
        add_item(response.body, text_at(parts[part], at));
      } else {
        --total;
      }
    }
  }
  response.body += R"(],"total":)";
  append_json(response.body, total);
  response.body += '}';
  return response;
}

void Shortlist::add(std::span<const Found> parts) {
  const double reach = reach_meters();
  std::unordered_set<uint64_t> listed;
  for (const Entry& entry : entries_) listed.insert(entry.id_hash);
  for (const Found& part : parts) {
    for (int at = 0; at < part.ends_size() && part.meters(at) <= reach; ++at) {
      if (!listed.insert(part.id_hashes(at)).second) continue;
      entries_.push_back({part.meters(at), part.id_hashes(at), std::string{text_at(part, at)}});
    }
  }
  std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
    return std::tie(a.meters, a.id_hash) < std::tie(b.meters, b.id_hash);
  });
  if (entries_.size() > limit_) entries_.resize(limit_);
}

double Shortlist::reach_meters() const {
  return entries_.size() == limit_ ? entries_.back().meters : kAnyDistance;
}

Response Shortlist::response() const {
  Response response{.body = std::string{kOpening}};
  for (const Entry& entry : entries_) {
    add_item(response.body, entry.text);
    extend_object(response.body, fmt::format(R"("distanceMeters":{:.2f})", entry.meters));
  }
  response.body += "]}";
  return response;
}

}  // namespace odeon::parking

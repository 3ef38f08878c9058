#include "cluster/io/etcd.h"

#include <fmt/core.h>

#include <boost/json.hpp>

#include "config/base64.h"
#include "storage/keys.h"

namespace odeon::cluster {
namespace {

namespace json = boost::json;

// A frozen member must not hold up a failover, so the first try of each is short.
constexpr Duration kFirstTimeout{600};
constexpr size_t kMaxDoublings = 3;

// The gateway leaves out what is false, zero or empty.
const json::value& at(const json::value& value, std::string_view pointer,
                      const json::value& otherwise) {
  json::error_code absent;
  const json::value* found = value.find_pointer(pointer, absent);
  return found != nullptr && found->kind() == otherwise.kind() ? *found : otherwise;
}

const json::value kNoText(json::string_kind);
const json::value kNoList(json::array_kind);
const json::value kFalse = false;

std::string bytes_at(const json::value& value, std::string_view pointer) {
  auto bytes = from_base64(at(value, pointer, kNoText).get_string());
  if (!bytes) throw http::Error{"etcd's answer is not base64"};
  return std::move(*bytes);
}

json::value parse(std::string_view answer) {
  json::error_code error;
  json::value parsed = json::parse(answer, error);
  if (at(parsed, "/header/revision", kNoText) == kNoText) {
    throw http::Error{"the answer is not etcd's"};
  }
  return parsed;
}

json::object transaction(const Etcd::Swap& swap) {
  json::array compare;
  for (const auto& [key, value] : swap.expected) {
    json::object& test = compare.emplace_back(json::object_kind).get_object();
    test = {{"key", to_base64(key)}, {"result", "EQUAL"}, {"target", value ? "VALUE" : "CREATE"}};
    test[value ? "value" : "create_revision"] = value ? to_base64(*value) : "0";
  }
  json::array success;
  for (const auto& [key, value] : swap.puts) {
    success.push_back(json::object{
        {"request_put", json::object{{"key", to_base64(key)}, {"value", to_base64(value)}}}});
  }
  return {{"compare", std::move(compare)}, {"success", std::move(success)}};
}

}  // namespace

uint64_t Etcd::revision() {
  const json::value answer = parse(post("/v3/kv/range", R"({"key":"AA==","count_only":true})"));
  return parse_count(at(answer, "/header/revision", kNoText).get_string()).value_or(0);
}

Etcd::Values Etcd::list(const std::string& prefix) {
  const json::object request{{"key", to_base64(prefix)},
                             {"range_end", to_base64(storage::prefixed(prefix).end)}};
  const json::value answer = parse(post("/v3/kv/range", json::serialize(request)));
  Values values;
  for (const json::value& pair : at(answer, "/kvs", kNoList).get_array()) {
    values[bytes_at(pair, "/key")] = bytes_at(pair, "/value");
  }
  return values;
}

std::vector<bool> Etcd::swap(const std::vector<Swap>& swaps) {
  json::array nested;
  for (const Swap& one : swaps) nested.push_back(json::object{{"request_txn", transaction(one)}});
  const json::value answer =
      parse(post("/v3/kv/txn", json::serialize(json::object{{"success", std::move(nested)}})));
  std::vector<bool> succeeded;
  for (const json::value& one : at(answer, "/responses", kNoList).get_array()) {
    succeeded.push_back(at(one, "/response_txn/succeeded", kFalse).get_bool());
  }
  if (succeeded.size() != swaps.size()) throw http::Error{"etcd's answer is incomplete"};
  return succeeded;
}

std::string Etcd::post(std::string_view path, std::string body) {
  size_t& failures = failures_[path];
  const size_t doublings = std::min(failures / urls_.size(), kMaxDoublings);
  const http::Request request{"POST",
                              urls_[current_] + std::string{path},
                              {},
                              std::move(body),
                              kFirstTimeout * (1 << doublings)};
  try {
    http::Response response = client_.send(request);
    if (response.status != 200) {
      throw http::Error{fmt::format("{}: {} {:.200}", request.url, response.status, response.body)};
    }
    failures = 0;
    return std::move(response.body);
  } catch (const http::Error&) {
    ++failures;
    current_ = (current_ + 1) % urls_.size();
    throw;
  }
}

}  // namespace odeon::cluster

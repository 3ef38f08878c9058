#include "actors/service/response.h"

#include <fmt/core.h>

#include <map>

#include "actors/service/json_writer.h"
#include "config/ensure.h"

namespace odeon {
namespace {

std::string facts_as_members(const Refusal& refusal) {
  using namespace google::protobuf;
  const auto* type = DescriptorPool::generated_pool()->FindMessageTypeByName(refusal.facts_type());
  ensure(type != nullptr, "a refusal's facts are of no known type");
  const std::unique_ptr<Message> facts{
      MessageFactory::generated_factory()->GetPrototype(type)->New()};
  decode_into(*facts, refusal.facts());
  const std::string object = to_json(*facts);
  return object.substr(1, object.size() - 2);
}

}  // namespace

Response ok(const Message& body) {
  Response response;
  response.body.reserve(224);  // Most bodies then take one allocation.
  append_json(response.body, body);
  return response;
}

Response created(const Message& body) {
  Response response = ok(body);
  response.status = 201;
  return response;
}

Response no_content() { return {.status = 204}; }

Response pending() { return {202, R"({"status":"pending"})"}; }

Response show_page(std::string_view name, int status) {
  return {.status = status, .content_type = kPageType, .page = name};
}

Response problem(const Refusal& refusal) {
  const int status = refusal.status();
  Response response{
      status,
      fmt::format(R"({{"title":"{}","status":{},"code":{},"detail":{}}})", status_text(status),
                  status, to_json(refusal.code()), to_json(refusal.detail())),
      kProblemType};
  if (const uint32_t seconds = refusal.retry_after_seconds(); seconds > 0) {
    extend_object(response.body, fmt::format(R"("retryAfter":{})", seconds));
    response.headers.emplace_back("Retry-After", std::to_string(seconds));
  }
  if (status == UNAUTHENTICATED) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (!refusal.facts_type().empty()) extend_object(response.body, facts_as_members(refusal));
  return response;
}

std::string_view status_text(int status) {
  static const std::map<int, std::string_view> kTexts{{200, "OK"},
                                                      {201, "Created"},
                                                      {202, "Accepted"},
                                                      {204, "No Content"},
                                                      {302, "Found"},
                                                      {304, "Not Modified"},
                                                      {400, "Bad Request"},
                                                      {401, "Unauthorized"},
                                                      {403, "Forbidden"},
                                                      {404, "Not Found"},
                                                      {405, "Method Not Allowed"},
                                                      {408, "Request Timeout"},
                                                      {409, "Conflict"},
                                                      {413, "Content Too Large"},
                                                      {422, "Unprocessable Content"},
                                                      {429, "Too Many Requests"},
                                                      {431, "Request Header Fields Too Large"},
                                                      {500, "Internal Server Error"},
                                                      {503, "Service Unavailable"},
                                                      {504, "Gateway Timeout"}};
  const auto found = kTexts.find(status);
  return found == kTexts.end() ? "Unknown" : found->second;
}

}  // namespace odeon

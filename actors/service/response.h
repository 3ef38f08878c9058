#pragma once

#include <string>
#include <vector>

#include "runtime/codec.h"
#include "runtime/result.h"

namespace odeon {

constexpr std::string_view kJsonType = "application/json";
constexpr std::string_view kProblemType = "application/problem+json";
constexpr std::string_view kTextType = "text/plain; charset=utf-8";
constexpr std::string_view kCsvType = "text/csv; charset=utf-8";
constexpr std::string_view kPageType = "text/html";

// An answer for a client. Over the WebSocket, a body that is not JSON goes as a JSON string.
struct Response {
  int status = 200;
  std::string body;
  std::string_view content_type = kJsonType;  // Of static storage.
  std::vector<std::pair<std::string_view, std::string>> headers;
  std::string_view page;  // If set, HTTP sends this built page as the body.

  bool is_json() const { return content_type == kJsonType || content_type == kProblemType; }
};

Response ok(const Message& body);
Response created(const Message& body);
Response no_content();
// For a write that is safe on this node, and waits for its entity.
Response pending();
// A page that Api::page declares, for a route with a path of its own. `name` is of static storage.
Response show_page(std::string_view name, int status = 200);
// RFC 9457.
Response problem(const Refusal& refusal);

std::string_view status_text(int status);

}  // namespace odeon

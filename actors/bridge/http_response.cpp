#include "actors/bridge/http_response.h"

#include <fmt/chrono.h>

#include <algorithm>

#include "actors/service/json_writer.h"

namespace odeon::bridge {
namespace {

void add_header(std::string& out, std::string_view name, std::string_view value) {
  out.append(name).append(": ").append(value).append("\r\n");
}

std::string_view date_now() {
  thread_local std::time_t second = 0;
  thread_local std::string text;
  if (const std::time_t now = std::time(nullptr); now != second) {
    second = now;
    text = fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(now));
  }
  return text;
}

void add_start(std::string& out, int status, const HttpManner& manner) {
  out += "HTTP/1.1 ";
  append_json(out, static_cast<uint64_t>(status));
  out.append(" ").append(status_text(status)).append("\r\n");
  add_header(out, "Date", date_now());
  out += "X-Content-Type-Options: nosniff\r\n";
  out += manner.cors_headers;
}

}  // namespace

std::string cors_headers(const Options& options, std::string_view origin) {
  if (options.origins.empty()) return {};
  std::string lines = "Vary: Origin\r\n";
  if (options.allows_origin(origin)) {
    add_header(lines, "Access-Control-Allow-Origin", origin);
    add_header(lines, "Access-Control-Expose-Headers", "Retry-After, ETag");
  }
  return lines;
}

Response cors_preflight(const Options& options, std::string_view origin) {
  if (!options.allows_origin(origin)) return problem(origin_not_allowed().value());
  Response response = no_content();
  response.headers = {{"Access-Control-Allow-Methods", "GET, HEAD, POST, PUT, DELETE"},
                      // The wildcard covers every header but Authorization.
                      {"Access-Control-Allow-Headers",
                       "Authorization, Content-Type, Idempotency-Key, Last-Event-ID, *"},
                      {"Access-Control-Max-Age", "7200"}};
  return response;
}

Refused origin_not_allowed() {
  return refuse(FORBIDDEN, "origin_not_allowed", "the page's origin is not in http.origins");
}

std::string format_response(const Response& response, const HttpManner& manner) {
  std::string out;
  out.reserve(256 + manner.cors_headers.size() + response.body.size());
  add_start(out, response.status, manner);
  bool says_how_to_cache = false;
  for (const auto& [name, value] : response.headers) {
    add_header(out, name, value);
    says_how_to_cache |= name == "Cache-Control";
  }
  if (!says_how_to_cache) out += "Cache-Control: no-store\r\n";
  if (!manner.keep_alive || manner.is_version_10) {
    add_header(out, "Connection", manner.keep_alive ? "keep-alive" : "close");
  }
  if (response.status != 204 && response.status != 304) {
    add_header(out, "Content-Type", response.content_type);
    // A route for HEAD makes no body, and gives the length itself if it knows it.
    if (!manner.is_head || !response.body.empty()) {
      add_header(out, "Content-Length", std::to_string(response.body.size()));
    }
  }
  out += "\r\n";
  if (!manner.is_head) out += response.body;
  return out;
}

// The stream ends with the connection. With no chunks, all subscribers get the same bytes.
std::string format_event_stream_head(const HttpManner& manner) {
  std::string out;
  add_start(out, 200, manner);
  return out +
         "Content-Type: text/event-stream\r\n"
         "Cache-Control: no-store, no-transform\r\n"
         "X-Accel-Buffering: no\r\n"
         "Connection: close\r\n\r\n";
}

}  // namespace odeon::bridge

// Writes HTTP/1.1 responses.
#pragma once

#include "actors/bridge/options.h"
#include "actors/service/response.h"

namespace odeon::bridge {

// What a response needs to know of its request.
struct HttpManner {
  bool keep_alive = false;
  bool is_version_10 = false;
  bool is_head = false;
  std::string cors_headers;  // Whole lines.
};

// The lines that let a page from `origin` read a response, if that origin is listed.
std::string cors_headers(const Options& options, std::string_view origin);
Response cors_preflight(const Options& options, std::string_view origin);
Refused origin_not_allowed();

std::string format_response(const Response& response, const HttpManner& manner);
// The head of a stream of server-sent events.
std::string format_event_stream_head(const HttpManner& manner);

}  // namespace odeon::bridge

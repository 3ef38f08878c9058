#include "actors/bridge/pages.h"

#include <fmt/core.h>

namespace odeon::bridge {
namespace {

constexpr std::string_view kHomePage = "index";

std::string_view content_type(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".svg")) return "image/svg+xml";
  return "application/octet-stream";
}

}  // namespace

Pages::Pages(const Api& api, const Options& options)
    : policy_{"default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"} {
  for (const std::string& origin : options.origins) policy_ += " " + origin;
  for (const auto& [name, directives] : api.pages()) {
    if (!directives.empty()) wider_policies_[name + ".html"] = policy_ + "; " + directives;
  }
  for (const EmbeddedFile& file : embedded_files()) {
    const std::string_view stem = file.name.substr(0, file.name.rfind('.'));
    if (!file.name.ends_with(".html")) {
      files_.emplace(file.name, file);
    } else if (stem == kHomePage || api.pages().contains(stem)) {
      files_.emplace(stem, file);
    }
  }
}

std::optional<Response> Pages::get(const Target& target, std::string_view if_none_match) const {
  const auto& path = target.segments;
  if (!path.empty() && (path.size() != 2 || path[0] != "app")) return std::nullopt;
  const auto found = files_.find(path.empty() ? kHomePage : path[1]);
  if (found == files_.end()) return std::nullopt;

  const EmbeddedFile& file = found->second;
  const std::string tag = fmt::format("\"{}\"", file.hash);
  const auto wider = wider_policies_.find(file.name);
  const std::string& policy = wider == wider_policies_.end() ? policy_ : wider->second;
  Response response{
      304,
      {},
      content_type(file.name),
      {{"ETag", tag}, {"Cache-Control", "no-cache"}, {"Content-Security-Policy", policy}}};
  if (if_none_match.find(tag) == std::string_view::npos) {
    response.status = 200;
    response.body = file.content;
  }
  return response;
}

}  // namespace odeon::bridge

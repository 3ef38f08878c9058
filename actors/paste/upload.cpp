#include "actors/paste/upload.h"

#include "config/text.h"

namespace odeon::paste {
namespace {

constexpr size_t kNowhere = std::string::npos;
constexpr size_t kMaxBoundaryBytes = 70;  // RFC 2046. It also bounds the cost of a search.

std::string boundary_in(const std::vector<std::string>& parameters) {
  constexpr std::string_view kName = "boundary=";
  for (const std::string& parameter : parameters) {
    if (!lower_ascii(parameter).starts_with(kName)) continue;
    std::string value = parameter.substr(kName.size());
    std::erase(value, '"');
    return value;
  }
  return {};
}

}  // namespace

Result<std::string> uploaded_text(std::string_view content_type, std::string body) {
  const auto parameters = split(content_type, ';');
  if (parameters.empty() || lower_ascii(parameters[0]) != "multipart/form-data") return body;
  const std::string boundary = boundary_in(parameters);
  if (boundary.empty() || boundary.size() > kMaxBoundaryBytes) {
    return invalid("a multipart Content-Type needs a boundary of 1 to 70 characters");
  }

  const std::string delimiter = "\r\n--" + boundary;
  const size_t first = body.starts_with(delimiter.substr(2)) ? 0 : body.find(delimiter);
  const size_t blank_line = first == kNowhere ? kNowhere : body.find("\r\n\r\n", first);
  const size_t end = blank_line == kNowhere ? kNowhere : body.find(delimiter, blank_line + 4);
  if (end == kNowhere) return invalid("the multipart body has no whole field within its boundary");
  if (body.compare(end + delimiter.size(), 2, "--") != 0) {
    return invalid("the multipart body must have one field, and has more; options go in the URL");
  }
  body.resize(end);
  body.erase(0, blank_line + 4);
  return body;
}

}  // namespace odeon::paste

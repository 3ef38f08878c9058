#include "actors/console/route_command.h"

#include <fmt/format.h>

#include <boost/json.hpp>
#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <boost/url/url.hpp>

#include "actors/service/json_reader.h"
#include "config/text.h"

namespace odeon::console {
namespace {

namespace json = boost::json;

using Field = google::protobuf::FieldDescriptor;

constexpr Duration kIdentityLife = std::chrono::minutes{1};

std::string method_of(const Route& route) { return route.name.substr(0, route.name.find(' ')); }

Words segments_of(const Route& route) {
  return split(route.name.substr(route.name.find(' ')), '/');
}

std::vector<const Field*> fields_of(const Route& route) {
  std::vector<const Field*> fields;
  const auto* type = route.body_type != nullptr ? route.body_type->GetDescriptor() : nullptr;
  for (int at = 0; type != nullptr && at < type->field_count(); ++at) {
    const Field* field = type->field(at);
    if (std::ranges::count(route.body_shape.omitted, field->json_name()) == 0) {
      fields.push_back(field);
    }
  }
  return fields;
}

std::string usage_of(const Route& route) {
  std::string usage = route.console_words;
  for (const std::string& segment : segments_of(route)) {
    if (!segment.starts_with('{')) continue;
    usage += ' ';
    for (const char letter : segment.substr(1, segment.find_first_of(":}") - 1)) {
      usage += static_cast<char>(std::toupper(letter));
    }
  }
  Words optional;
  const auto add = [&](const std::string& name, bool is_required) {
    is_required ? void(usage += " " + name + "=") : optional.push_back(name + "=");
  };
  for (const auto& parameter : route.parameters) add(parameter.name, parameter.is_required);
  for (const Field* field : fields_of(route)) {
    add(field->json_name(), must_be_given(*field));
  }
  for (const std::string& name : optional) usage += " [" + name + "]";
  return usage;
}

// What is not of the field's type stays text, and the route says what is wrong with it.
json::value value_for(const Field& field, const std::string& written) {
  if (field.cpp_type() == Field::CPPTYPE_STRING) return json::string{written};
  json::error_code error;
  json::value parsed = json::parse(written, error);
  return error ? json::string{written} : parsed;
}

Result<void> add_option(const Route& route, const std::string& option, boost::urls::url& target,
                        json::object& body) {
  const size_t equals = option.find('=');
  const std::string name = lower_ascii(option.substr(0, equals));
  const std::string written = option.substr(equals + 1);
  if (equals == std::string::npos) return invalid("usage: " + usage_of(route));
  for (const auto& parameter : route.parameters) {
    if (lower_ascii(parameter.name) != name) continue;
    // Left to itself the library would keep a +, which then reads as a space.
    target.encoded_params().append(
        {parameter.name, boost::urls::encode(written, boost::urls::unreserved_chars)});
    return {};
  }
  for (const Field* field : fields_of(route)) {
    if (lower_ascii(field->json_name()) != name) continue;
    json::array list;
    for (const std::string& item : split(written, ',')) list.push_back(value_for(*field, item));
    body[field->json_name()] = field->is_repeated() ? list : value_for(*field, written);
    return {};
  }
  return invalid(fmt::format("there is no '{}='; usage: {}", name, usage_of(route)));
}

Result<InnerRequest> call_for(const Route& route, const Order& order) {
  boost::urls::url target;
  target.set_path_absolute(true);
  auto next = order.arguments.begin();
  for (const std::string& segment : segments_of(route)) {
    target.segments().push_back(segment.starts_with('{') ? *next++ : segment);
  }
  json::object body;
  for (; next != order.arguments.end(); ++next) {
    if (auto added = add_option(route, *next, target, body); !added) return Refused{added.error()};
  }
  Identity admin{order.user, order.user, {std::string{kAdmin}}, time_now() + kIdentityLife};
  admin.issued_at = time_now();
  return InnerRequest{method_of(route), std::string{target.buffer()},
                      route.body_type != nullptr ? json::serialize(body) : "", std::move(admin),
                      order.key};
}

Result<Output> output_of(const Response& response) {
  if (response.body.empty()) return Output{.notes = {"Done."}};
  if (!response.is_json()) return Output{.notes = split(response.body, '\n')};
  const json::object body = json::parse(response.body).as_object();
  if (response.status >= INVALID) {
    return refuse(static_cast<Status>(response.status), body.at("code").as_string(),
                  std::string{body.at("detail").as_string()});
  }
  const json::value* items = body.if_contains("items");
  if (items == nullptr) return Output{{response.body}, {}, Output::Layout::kRecord};

  Output page;
  for (const json::value& item : items->as_array()) page.rows.push_back(json::serialize(item));
  if (page.rows.empty()) page.notes.emplace_back("There are none.");
  for (const auto& member : body) {
    if (&member.value() == items || member.value().is_null()) continue;
    page.notes.push_back(std::string{member.key()} + ": " + json::serialize(member.value()));
  }
  return page;
}

}  // namespace

Command command_of(const Route& route, Gateway gateway) {
  return {usage_of(route), route.summary,
          method_of(route) == "GET" ? Command::Audit::kNo : Command::Audit::kYes,
          [&route, gateway = std::move(gateway)](const Order& order) {
            return call_for(route, order).map(gateway).and_then(output_of);
          }};
}

}  // namespace odeon::console

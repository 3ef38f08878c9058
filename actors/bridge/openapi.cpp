#include "actors/bridge/openapi.h"

#include <fmt/format.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>

#include "actors/bridge/route_table.h"
#include "actors/bridge/schemas.h"
#include "actors/service/json_reader.h"
#include "config/text.h"

namespace odeon::bridge {
namespace {

namespace json = boost::json;
using Use = Schemas::Use;
using Form = RouteTable::Segment::Form;
using Refusals = std::multimap<int, std::string>;

// Boost.JSON's braces make an array or an object by what is in them, so members are set one by one.
template <typename Value>
json::object one(std::string_view name, Value&& value) {
  json::object object;
  object[name] = std::forward<Value>(value);
  return object;
}

// As `content` in OpenAPI. A parameter of the type, such as its charset, is left out.
json::object content(std::string_view type, json::object schema) {
  return one(type.substr(0, type.find(';')), one("schema", std::move(schema)));
}

json::object parameter(std::string_view name, std::string_view place, json::object schema,
                       bool is_required, std::string_view meaning = {}) {
  json::object described{{"name", name}, {"in", place}, {"required", is_required}};
  if (!meaning.empty()) described["description"] = meaning;
  described["schema"] = std::move(schema);
  return described;
}

json::object path_parameter(std::string_view name, Form form) {
  json::object schema{{"type", "string"}, {"minLength", 1}, {"maxLength", kMaxUserBytes}};
  if (form == Form::kId) schema = {{"type", "string"}, {"pattern", "^[A-Za-z0-9._:-]{1,128}$"}};
  if (form == Form::kNumber) schema = {{"type", "integer"}, {"minimum", 0}};
  return parameter(name, "path", std::move(schema), /*is_required=*/true);
}

json::object header_parameter(std::string_view name, std::string_view meaning = {}) {
  return parameter(name, "header", one("type", "string"), /*is_required=*/false, meaning);
}

// As in "any", "owner" or "gate:{lot}".
std::string access_word(const Access& access) {
  if (!access.needs_token()) return "any";
  if (access.role().empty()) return access.is_for_owner() ? "owner" : "user";
  if (access.scope().empty()) return access.role();
  return fmt::format("{}:{{{}}}", access.role(), access.scope());
}

// As in "getLotsByLotCars".
std::string operation_id(std::string method, std::string_view path) {
  char before = '/';
  for (const char letter : path) {
    if (letter == '{') method += "By";
    const auto byte = static_cast<unsigned char>(letter);
    if (std::isalnum(byte) != 0) {
      method += std::isalnum(before) != 0 ? letter : static_cast<char>(std::toupper(byte));
    }
    before = letter;
  }
  return method;
}

json::object refusal(std::string_view description) {
  json::object response = one("description", description);
  response["content"] = content(kProblemType, schema_named("Problem"));
  return response;
}

void add_refusals(json::object& responses, const Access& access, Refusals refusals) {
  if (access.needs_token()) refusals.emplace(UNAUTHENTICATED, "token_required");
  if (!access.role().empty()) refusals.emplace(FORBIDDEN, "forbidden");
  std::map<int, std::vector<std::string>> by_status;
  for (const auto& [status, code] : refusals) by_status[status].push_back(code);
  for (const auto& [status, codes] : by_status) {
    json::object response =
        refusal(fmt::format("{}, as with `{}`", status_text(status), fmt::join(codes, "`, `")));
    response["x-codes"] = json::value_from(codes);
    responses[std::to_string(status)] = std::move(response);
  }
  responses["default"] = refusal("A refusal that any route can give");
}

class Description {
 public:
  void add(const Route& route) {
    const size_t space = route.name.find(' ');
    const std::string method = lower_ascii(route.name.substr(0, space));
    std::string path;
    json::array parameters;
    for (const std::string& written : split(route.name.substr(space), '/')) {
      const auto [form, text] = RouteTable::Segment::parse(written);
      path += form == Form::kLiteral ? "/" + text : "/{" + text + "}";
      if (form != Form::kLiteral) parameters.push_back(path_parameter(text, form));
    }
    for (const auto& [name, shape, meaning, is_required] : route.parameters) {
      parameters.push_back(
          parameter(name, "query", schemas_.of(shape, Use::kRequest), is_required, meaning));
    }
    for (const std::string& name : route.headers) {
      // The others are standard ones, which a client sets by itself.
      if (name.starts_with("X-")) parameters.push_back(header_parameter(name));
    }
    if (method != "get" && method != "head") {
      parameters.push_back(header_parameter("Idempotency-Key", "Makes a retry safe for 24 hours"));
    }

    json::object& operation = start(method, path, route.section, route.summary, route.access);
    if (!route.console_words.empty()) operation["x-command"] = route.console_words;
    operation["parameters"] = std::move(parameters);
    if (route.body_type != nullptr || route.has_raw_body) operation["requestBody"] = body_of(route);
    json::object responses = outcomes_of(route);
    add_refusals(responses, route.access, route.refusals);
    operation["responses"] = std::move(responses);
  }

  void add(const Topic& topic) {
    json::object& operation =
        start("get", "/events/" + topic.stream + "/{id}", "topics", topic.summary, topic.access);
    operation["security"].as_array().push_back(one("ticket", json::array{}));
    json::array& parameters = operation["parameters"].emplace_array();
    parameters.push_back(path_parameter("id", topic.has_text_id ? Form::kText : Form::kId));
    Refusals refusals;
    if (topic.delivery == Topic::Delivery::kEveryEvent) {
      parameters.push_back(parameter("after", "query", schemas_.of(Shape::whole(), Use::kRequest),
                                     /*is_required=*/false, "The seq to resume after"));
      parameters.push_back(header_parameter("Last-Event-ID", "The same, and it wins"));
      refusals.emplace(CONFLICT, "out_of_range");
    }
    json::object stream = one("description", "Server-sent events, whose data is an x-event");
    stream["content"] = content("text/event-stream", one("type", "string"));
    stream["x-event"] = events_of(topic);
    json::object responses = one("200", std::move(stream));
    add_refusals(responses, topic.access, std::move(refusals));
    operation["responses"] = std::move(responses);
  }

  void add_websocket() {
    json::object responses = one("101", one("description", "Switching Protocols"));
    add_refusals(responses, Access::any(), {{FORBIDDEN, "origin_not_allowed"}});
    start("get", "/ws", "server", "A WebSocket, which carries every JSON route and every topic",
          Access::any())["responses"] = std::move(responses);
  }

  json::object finish(std::string_view version) {
    json::object problem = schemas_.of(Shape::object()
                                           .with("title", Shape::text())
                                           .with("status", Shape::whole(400, 599))
                                           .with("code", Shape::text())
                                           .with("detail", Shape::text())
                                           .maybe_with("retryAfter", Shape::whole(1)),
                                       Use::kAnswer);
    problem["additionalProperties"] = true;  // Facts, such as a full lot's counts.
    json::object components = one("schemas", schemas_.components());
    components["schemas"].as_object()["Problem"] = std::move(problem);
    json::object& schemes = components["securitySchemes"].emplace_object();
    schemes["token"] =
        json::object{{"type", "http"}, {"scheme", "bearer"}, {"bearerFormat", "JWT"}};
    schemes["ticket"] = json::object{{"type", "apiKey"}, {"in", "query"}, {"name", "ticket"}};

    json::object document = one("openapi", "3.1.0");
    document["info"] = json::object{{"title", "Odeon"}, {"version", version}};
    document["paths"] = std::move(paths_);
    document["components"] = std::move(components);
    return document;
  }

 private:
  json::object& start(const std::string& method, const std::string& path, std::string_view section,
                      std::string_view summary, const Access& access) {
    json::object& methods = paths_.emplace(path, json::object{}).first->value().as_object();
    json::object& operation = methods[method].emplace_object();
    operation["operationId"] = operation_id(method, path);
    operation["tags"].emplace_array().emplace_back(section);
    operation["summary"] = summary;
    operation["x-access"] = access_word(access);
    json::array roles;
    if (!access.role().empty()) roles.emplace_back(access.role());
    json::array& security = operation["security"].emplace_array();
    if (!access.needs_token()) security.emplace_back(json::object{});
    security.push_back(one("token", std::move(roles)));
    return operation;
  }

  json::object body_of(const Route& route) {
    const bool is_json = route.body_type != nullptr || route.has_any_json;
    json::object body =
        one("content", is_json ? content(kJsonType, schemas_.of(route.body_shape, Use::kRequest))
                               : content("application/octet-stream", {}));
    // No body is the same as an empty object.
    body["required"] = route.has_raw_body || has_required_field(*route.body_type);
    return body;
  }

  static bool has_required_field(const Message& message) {
    const auto& type = *message.GetDescriptor();
    for (int index = 0; index < type.field_count(); ++index) {
      if (must_be_given(*type.field(index))) return true;
    }
    return false;
  }

  json::object outcomes_of(const Route& route) {
    json::object responses;
    for (const auto& [status, type, shape] : route.outcomes) {
      // A page may stand in for a problem.
      const std::string_view text = status_text(status);
      json::object& response =
          responses
              .emplace(std::to_string(status),
                       status < INVALID ? one("description", text) : refusal(text))
              .first->value()
              .as_object();
      if (type.empty()) continue;
      json::object schema;
      if (type == kJsonType) schema = schemas_.of_answer(shape);
      if (type.starts_with("text/")) schema["type"] = "string";
      json::object& all = response.emplace("content", json::object{}).first->value().as_object();
      json::object added = content(type, schema);
      const auto [place, is_new] = all.insert(*added.begin());
      if (is_new) continue;
      json::value& earlier = place->value().at("schema");
      earlier = one("anyOf", json::array{earlier, schema});
    }
    return responses;
  }

  json::object events_of(const Topic& topic) {
    json::array events;
    for (const auto& [type, data] : topic.event_types) {
      events.push_back(schemas_.of(Shape::object()
                                       .with("topic", Shape::text())
                                       .with("seq", Shape::whole())
                                       .with("type", Shape::one_of({type}))
                                       .with("data", Shape::of(*data)),
                                   Use::kAnswer));
    }
    return one("oneOf", std::move(events));
  }

  Schemas schemas_;
  json::object paths_;
};

}  // namespace

std::string describe_api(const Api& api, std::string_view version) {
  Description description;
  description.add_websocket();
  for (const Route& route : api.routes()) description.add(route);
  for (const Topic& topic : api.topics()) description.add(topic);
  return json::serialize(description.finish(version));
}

}  // namespace odeon::bridge

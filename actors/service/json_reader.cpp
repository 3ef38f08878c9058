#include "actors/service/json_reader.h"

#include <fmt/core.h>
#include <google/protobuf/util/time_util.h>

#include <array>
#include <boost/json.hpp>
#include <cmath>
#include <limits>

#include "actors/service/json_writer.h"
#include "actors/service/unicode.h"
#include "config/ensure.h"
#include "config/text.h"

namespace odeon {
namespace {

namespace json = boost::json;
using Field = google::protobuf::FieldDescriptor;
using Access = google::protobuf::Reflection;

// What is wrong, as in {".input[2]", "must be text"}. The path grows on the way out.
struct Fault {
  std::string path;
  std::string complaint;
};

std::optional<Fault> read_object(const json::value& json, Message& message);

template <typename Value>
using Setter = void (Access::*)(Message*, const Field*, Value) const;

// One field of one message, repeated or not.
struct Target {
  template <typename Value>
  std::optional<Fault> take(Value value, Setter<Value> set, Setter<Value> add) const {
    (message.GetReflection()->*(field->is_repeated() ? add : set))(&message, field,
                                                                   std::move(value));
    return std::nullopt;
  }

  template <typename Integer>
  std::optional<Fault> take_integer(const json::value& json, Setter<Integer> set,
                                    Setter<Integer> add) const {
    json::error_code error;
    const auto number = json.to_number<Integer>(error);
    if (!error) return take(number, set, add);
    using Limits = std::numeric_limits<Integer>;
    return Fault{"",
                 fmt::format("must be a whole number from {} to {}", Limits::min(), Limits::max())};
  }

  Message& message;
  const Field* field;
};

std::optional<Fault> read_time(const json::value& json, const Target& target) {
  const auto time = json.is_string() ? parse_time(json.get_string()) : std::nullopt;
  if (!time) return Fault{"", "must be an RFC 3339 time, such as 2030-01-31T18:00:00Z"};
  return target.take<int64_t>(to_millis(*time), &Access::SetInt64, &Access::AddInt64);
}

std::optional<Fault> read_enum(const json::value& json, const Target& target) {
  const auto& type = *target.field->enum_type();
  std::string names;
  for (int index = 0; index < type.value_count(); ++index) {
    const std::string name = lower_ascii(type.value(index)->name());
    if (json.is_string() && lower_ascii(json.get_string()) == name) {
      return target.take(type.value(index)->number(), &Access::SetEnumValue, &Access::AddEnumValue);
    }
    if (!name.ends_with("_unset")) names += (names.empty() ? "" : ", ") + name;
  }
  return Fault{"", "must be one of " + names};
}

std::optional<Fault> read_value(const json::value& json, const Target& target) {
  const auto& [message, field] = target;
  switch (field->cpp_type()) {
    case Field::CPPTYPE_STRING:
      if (!json.is_string()) return Fault{"", "must be text"};
      return target.take<std::string>(std::string{json.get_string()}, &Access::SetString,
                                      &Access::AddString);
    case Field::CPPTYPE_BOOL:
      if (!json.is_bool()) return Fault{"", "must be true or false"};
      return target.take(json.get_bool(), &Access::SetBool, &Access::AddBool);
    case Field::CPPTYPE_DOUBLE:
      if (!json.is_number() || !std::isfinite(json.to_number<double>())) {
        return Fault{"", "must be a number"};
      }
      return target.take(json.to_number<double>(), &Access::SetDouble, &Access::AddDouble);
    case Field::CPPTYPE_INT32:
      return target.take_integer(json, &Access::SetInt32, &Access::AddInt32);
    case Field::CPPTYPE_UINT32:
      return target.take_integer(json, &Access::SetUInt32, &Access::AddUInt32);
    case Field::CPPTYPE_UINT64:
      return target.take_integer(json, &Access::SetUInt64, &Access::AddUInt64);
    case Field::CPPTYPE_INT64:
      if (is_time(*field)) return read_time(json, target);
      return target.take_integer(json, &Access::SetInt64, &Access::AddInt64);
    case Field::CPPTYPE_ENUM:
      return read_enum(json, target);
    case Field::CPPTYPE_MESSAGE:
      return read_object(json, field->is_repeated()
                                   ? *message.GetReflection()->AddMessage(&message, field)
                                   : *message.GetReflection()->MutableMessage(&message, field));
    case Field::CPPTYPE_FLOAT:
      ensure(false, "the API has doubles, and no floats");
  }
  return std::nullopt;
}

std::optional<Fault> read_field(const json::value* json, const Target& target) {
  if (json == nullptr || json->is_null()) {
    if (!must_be_given(*target.field)) return std::nullopt;
    return Fault{"", "is required"};
  }
  if (!target.field->is_repeated()) return read_value(*json, target);
  if (!json->is_array()) return Fault{"", "must be a list"};
  for (size_t at = 0; at < json->get_array().size(); ++at) {
    if (const auto fault = read_value(json->get_array()[at], target)) {
      return Fault{fmt::format("[{}]{}", at, fault->path), fault->complaint};
    }
  }
  return std::nullopt;
}

std::optional<Fault> read_object(const json::value& json, Message& message) {
  if (!json.is_object()) return Fault{"", "must be a JSON object"};
  const auto& type = *message.GetDescriptor();
  for (int index = 0; index < type.field_count(); ++index) {
    const Field* field = type.field(index);
    const json::value* member = json.get_object().if_contains(field->json_name());
    if (const auto fault = read_field(member, {message, field})) {
      return Fault{"." + field->json_name() + fault->path, fault->complaint};
    }
  }
  return std::nullopt;
}

}  // namespace

struct JsonParser::State {
  explicit State(size_t depth) : max_depth{depth}, parser{{}, {.max_depth = depth}} {}

  size_t max_depth;
  std::array<unsigned char, 8 * kKiB> buffer{};
  std::optional<json::monotonic_resource> memory;
  json::parser parser;
  std::optional<json::value> value;
};

JsonParser::JsonParser(size_t max_depth) : state_{std::make_unique<State>(max_depth)} {}

JsonParser::~JsonParser() = default;

Result<const json::value*> JsonParser::parse(std::string_view text) {
  state_->value.reset();
  state_->parser.reset();
  // A new one each time: release() would leave its blocks doubling in size for ever.
  state_->parser.reset(&state_->memory.emplace(state_->buffer.data(), state_->buffer.size()));
  json::error_code error;
  const size_t taken = state_->parser.write(text, error);
  if (!error) return &state_->value.emplace(state_->parser.release());

  std::string cause = fmt::format("{} at byte {}", error.message(), taken);
  if (error == json::error::too_deep) {
    cause = fmt::format("it nests deeper than {} levels", state_->max_depth);
  } else if (!is_utf8(text)) {
    cause = "it is not valid UTF-8";
  } else if (trim(text).empty()) {
    cause = "it is empty";
  }
  return refuse(INVALID, "invalid_json", "the JSON cannot be read: " + cause);
}

Result<void> read_json(const json::value& json, Message& message) {
  const auto fault = read_object(json, message);
  if (!fault) return {};
  return invalid((fault->path.empty() ? "the body" : fault->path.substr(1)) + " " +
                 fault->complaint);
}

bool must_be_given(const Field& field) { return !field.has_presence() && !field.is_repeated(); }

std::optional<Time> parse_time(std::string_view text) {
  using google::protobuf::util::TimeUtil;
  google::protobuf::Timestamp time;
  if (!TimeUtil::FromString(std::string{text}, &time)) return std::nullopt;
  return from_millis(TimeUtil::TimestampToMilliseconds(time));
}

}  // namespace odeon

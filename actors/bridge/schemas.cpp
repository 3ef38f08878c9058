#include "actors/bridge/schemas.h"

#include <algorithm>
#include <boost/json/value_from.hpp>

#include "actors/service/json_reader.h"
#include "actors/service/json_writer.h"
#include "config/text.h"

namespace odeon::bridge {
namespace {

namespace json = boost::json;
using Form = Shape::Form;

// As in "live.Comment".
std::string name_of(const google::protobuf::Descriptor& type, Schemas::Use use) {
  const std::string& full = type.full_name();
  return full.substr(full.find('.') + 1) + (use == Schemas::Use::kRequest ? ".input" : "");
}

json::object of_type(std::string_view type) {
  json::object schema;
  schema["type"] = type;
  return schema;
}

json::object list_of(json::object item) {
  json::object schema = of_type("array");
  schema["items"] = std::move(item);
  return schema;
}

json::object or_null(json::object schema) {
  if (!schema.contains("type") || schema.contains("enum")) {
    return {{"anyOf", json::array{std::move(schema), of_type("null")}}};
  }
  schema["type"] = json::array{schema.at("type"), "null"};
  return schema;
}

json::object of_scalar(const Shape& shape) {
  json::object schema;
  if (shape.form == Form::kText || shape.form == Form::kTime) schema["type"] = "string";
  if (shape.form == Form::kTime) schema["format"] = "date-time";
  if (shape.form == Form::kFlag) schema["type"] = "boolean";
  if (shape.form == Form::kNumber) schema["type"] = "number";
  if (shape.form == Form::kWhole) schema = {{"type", "integer"}, {"minimum", shape.least}};
  if (shape.most) schema["maximum"] = *shape.most;
  if (!shape.words.empty()) schema["enum"] = json::value_from(shape.words);
  return schema;
}

Shape shape_of(const google::protobuf::EnumDescriptor& type) {
  std::vector<std::string> words;
  for (int index = 0; index < type.value_count(); ++index) {
    std::string word = lower_ascii(type.value(index)->name());
    if (!word.ends_with("_unset")) words.push_back(std::move(word));
  }
  return Shape::one_of(std::move(words));
}

bool is_plain_message(const Shape& shape) {
  return shape.message != nullptr && shape.members.empty() && shape.omitted.empty();
}

bool is_required(const google::protobuf::FieldDescriptor& field, Schemas::Use use) {
  if (use == Schemas::Use::kRequest) return must_be_given(field);
  return !field.has_presence() || is_null_when_unset(field);
}

}  // namespace

json::object schema_named(std::string_view name) {
  json::object schema;
  schema["$ref"] = std::string{"#/components/schemas/"}.append(name);
  return schema;
}

json::object Schemas::of(const Shape& shape, Use use) {
  json::object schema;
  if (shape.form == Form::kList) {
    schema = list_of(of(shape.members.at(0).shape, use));
  } else if (is_plain_message(shape)) {
    schema = refer_to(*shape.message->GetDescriptor(), use);
  } else if (shape.form == Form::kObject) {
    schema = of_object(shape.message ? shape.message->GetDescriptor() : nullptr, shape, use);
  } else {
    schema = of_scalar(shape);
  }
  return shape.may_be_null ? or_null(std::move(schema)) : schema;
}

json::object Schemas::of_answer(const Shape& shape) {
  json::object schema = of(shape, Use::kAnswer);
  json::object& whole =
      is_plain_message(shape)
          ? components_.at(name_of(*shape.message->GetDescriptor(), Use::kAnswer)).as_object()
          : schema;
  if (json::value* properties = whole.if_contains("properties")) {
    properties->as_object()["stale"] = json::object{
        {"type", "boolean"}, {"description", "True if this could not be confirmed as current"}};
  }
  return schema;
}

json::object Schemas::of_object(const Type* type, const Shape& changes, Use use) {
  json::object properties;
  json::array required;
  const auto add = [&](const std::string& name, json::object schema, bool must_be_there) {
    properties[name] = std::move(schema);
    if (must_be_there) required.emplace_back(name);
  };
  for (int index = 0; type != nullptr && index < type->field_count(); ++index) {
    const Field& field = *type->field(index);
    if (std::ranges::count(changes.omitted, field.json_name()) > 0 ||
        std::ranges::count(changes.members, field.json_name(), &Shape::Member::name) > 0) {
      continue;
    }
    add(field.json_name(), of_field(field, use), is_required(field, use));
  }
  for (const Shape::Member& member : changes.members) {
    add(member.name, of(member.shape, use), member.is_required);
  }
  json::object schema = of_type("object");
  if (!properties.empty()) schema["properties"] = std::move(properties);
  if (!required.empty()) schema["required"] = std::move(required);
  return schema;
}

json::object Schemas::of_field(const Field& field, Use use) {
  json::object schema = of_value(field, use);
  if (field.is_repeated()) return list_of(std::move(schema));
  const bool may_be_null = use == Use::kRequest ? field.has_presence() : is_null_when_unset(field);
  return may_be_null ? or_null(std::move(schema)) : schema;
}

json::object Schemas::of_value(const Field& field, Use use) {
  switch (field.cpp_type()) {
    case Field::CPPTYPE_MESSAGE:
      return refer_to(*field.message_type(), use);
    case Field::CPPTYPE_ENUM:
      return of_scalar(shape_of(*field.enum_type()));
    case Field::CPPTYPE_STRING:
      return of_scalar(Shape::text());
    case Field::CPPTYPE_BOOL:
      return of_scalar(Shape::flag());
    case Field::CPPTYPE_UINT32:
    case Field::CPPTYPE_UINT64:
      return of_scalar(Shape::whole());
    case Field::CPPTYPE_INT64:
      return is_time(field) ? of_scalar(Shape::time()) : of_type("integer");
    case Field::CPPTYPE_INT32:
      return of_type("integer");
    default:
      return of_scalar(Shape::number());
  }
}

json::object Schemas::refer_to(const Type& type, Use use) {
  const std::string name = name_of(type, use);
  // The name is taken first, since a message may hold its own type.
  if (components_.emplace(name, nullptr).second) {
    json::object schema = of_object(&type, {}, use);
    components_[name] = std::move(schema);
  }
  return schema_named(name);
}

}  // namespace odeon::bridge

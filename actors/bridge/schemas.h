// Shapes and messages as JSON Schema, by the rules of json_writer.h and json_reader.h.
#pragma once

#include <boost/json/object.hpp>

#include "actors/service/shape.h"

namespace odeon::bridge {

class Schemas {
 public:
  // A request may leave a list out and give null for what is optional. An answer does neither.
  enum class Use { kRequest, kAnswer };

  boost::json::object of(const Shape& shape, Use use);
  // For a whole answer, which may also say that it is stale.
  boost::json::object of_answer(const Shape& shape);

  // The messages that those refer to, by name.
  const boost::json::object& components() const { return components_; }

 private:
  using Type = google::protobuf::Descriptor;
  using Field = google::protobuf::FieldDescriptor;

  boost::json::object of_object(const Type* type, const Shape& changes, Use use);
  boost::json::object of_field(const Field& field, Use use);
  boost::json::object of_value(const Field& field, Use use);
  boost::json::object refer_to(const Type& type, Use use);

  boost::json::object components_;
};

boost::json::object schema_named(std::string_view name);

}  // namespace odeon::bridge

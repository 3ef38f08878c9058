#include "actors/service/shape.h"

namespace odeon {

Shape Shape::any() { return {}; }

Shape Shape::text() { return {.form = Form::kText}; }

Shape Shape::one_of(std::vector<std::string> words) {
  return {.form = Form::kText, .words = std::move(words)};
}

Shape Shape::time() { return {.form = Form::kTime}; }

Shape Shape::flag() { return {.form = Form::kFlag}; }

Shape Shape::whole(uint64_t least, std::optional<uint64_t> most) {
  return {.form = Form::kWhole, .least = least, .most = most};
}

Shape Shape::number() { return {.form = Form::kNumber}; }

Shape Shape::list(Shape item) { return {.form = Form::kList, .members = {{"", std::move(item)}}}; }

Shape Shape::object() { return {.form = Form::kObject}; }

Shape Shape::of(const Message& message) { return {.form = Form::kObject, .message = &message}; }

Shape Shape::with(std::string name, Shape value) && {
  members.push_back({std::move(name), std::move(value)});
  return std::move(*this);
}

Shape Shape::maybe_with(std::string name, Shape value) && {
  members.push_back({std::move(name), std::move(value), /*is_required=*/false});
  return std::move(*this);
}

Shape Shape::without(std::string name) && {
  omitted.push_back(std::move(name));
  return std::move(*this);
}

Shape Shape::or_null() && {
  may_be_null = true;
  return std::move(*this);
}

}  // namespace odeon

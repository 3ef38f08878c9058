// The form of a JSON value or a query parameter, for the API's description. Most are messages:
//
//   Shape::of<Lot>()
//   Shape::object().with("items", Shape::list(Shape::of<Lot>().with("meters", Shape::number())))
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/codec.h"

namespace odeon {

struct Shape {
  enum class Form { kAny, kText, kTime, kFlag, kWhole, kNumber, kList, kObject };
  struct Member;

  static Shape any();
  static Shape text();
  static Shape one_of(std::vector<std::string> words);
  static Shape time();
  static Shape flag();
  static Shape whole(uint64_t least = 0, std::optional<uint64_t> most = {});
  static Shape number();
  static Shape list(Shape item);
  static Shape object();
  // As json_writer.h writes it.
  static Shape of(const Message& message);
  template <typename M>
  static Shape of() {
    return of(M::default_instance());
  }

  // These three are for an object or a message, and take a member's name in JSON.
  Shape with(std::string name, Shape value) &&;
  Shape maybe_with(std::string name, Shape value) &&;
  Shape without(std::string name) &&;
  Shape or_null() &&;

  Form form = Form::kAny;
  bool may_be_null = false;
  std::vector<std::string> words;
  uint64_t least = 0;
  std::optional<uint64_t> most;
  const Message* message = nullptr;
  std::vector<Member> members;  // A list has one, with no name: its item.
  std::vector<std::string> omitted;
};

struct Shape::Member {
  std::string name;
  Shape shape;
  bool is_required = true;
};

}  // namespace odeon

// Writes JSON onto the end of a string. All text must be valid UTF-8.
//
// A Protobuf message is written by its declaration, so that the .proto file is the API:
//  - a field has its json_name, and is left out only if it is `optional` or a message, and unset;
//  - `next_cursor` is null when unset;
//  - an int64 whose name ends in `_at` is a time in milliseconds, and is written in RFC 3339;
//  - other integers are numbers, and an enum value is its name in lower case.
#pragma once

#include <string>
#include <string_view>

#include "config/units.h"
#include "runtime/codec.h"

namespace odeon {

void append_json(std::string& out, std::string_view text);
void append_json(std::string& out, uint64_t number);
void append_json(std::string& out, Time time);
void append_json(std::string& out, const Message& message);

template <typename Value>
std::string to_json(const Value& value) {
  std::string out;
  append_json(out, value);
  return out;
}

// Adds `members`, as in "a":1,"b":2, to the object with which `out` ends.
void extend_object(std::string& out, std::string_view members);

// As in JSON, without the quotes.
std::string time_text(Time time);

bool is_time(const google::protobuf::FieldDescriptor& field);
bool is_null_when_unset(const google::protobuf::FieldDescriptor& field);

}  // namespace odeon

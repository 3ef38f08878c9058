// Reads JSON into Protobuf messages, by the rules of json_writer.h. A refusal names the field.
//
// A field is required unless it is `optional`, repeated or a message. Null is the same as absent,
// and members that the message does not declare are ignored.
#pragma once

#include <string_view>

#include "runtime/codec.h"
#include "runtime/result.h"

namespace boost::json {
class value;
}

namespace odeon {

// Parses one text at a time, in memory that it uses again for the next.
class JsonParser {
 public:
  explicit JsonParser(size_t max_depth);
  ~JsonParser();

  // The value lasts until the next call.
  Result<const boost::json::value*> parse(std::string_view text);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

Result<void> read_json(const boost::json::value& json, Message& message);
bool must_be_given(const google::protobuf::FieldDescriptor& field);

// RFC 3339, with any offset.
std::optional<Time> parse_time(std::string_view text);

}  // namespace odeon

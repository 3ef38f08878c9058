#include "actors/judge/problems/exact_json.h"

#include <fmt/core.h>

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/monotonic_resource.hpp>
#include <boost/json/value_stack.hpp>
#include <charconv>

#include "actors/service/unicode.h"

namespace odeon::judge {
namespace {

namespace json = boost::json;
using Error = json::error_code;
using Text = json::string_view;

struct Builder {
  static constexpr size_t max_object_size = json::object::max_size();
  static constexpr size_t max_array_size = json::array::max_size();
  static constexpr size_t max_key_size = json::string::max_size();
  static constexpr size_t max_string_size = json::string::max_size();

  static bool on_document_begin(Error&) { return true; }
  static bool on_document_end(Error&) { return true; }
  static bool on_object_begin(Error&) { return true; }
  static bool on_array_begin(Error&) { return true; }
  static bool on_number_part(Text, Error&) { return true; }
  static bool on_comment_part(Text, Error&) { return true; }
  static bool on_comment(Text, Error&) { return true; }
  bool on_object_end(size_t size, Error&) { return stack.push_object(size), true; }
  bool on_array_end(size_t size, Error&) { return stack.push_array(size), true; }
  bool on_key_part(Text part, size_t, Error&) { return stack.push_chars(part), true; }
  bool on_key(Text rest, size_t, Error&) { return stack.push_key(rest), true; }
  bool on_string_part(Text part, size_t, Error&) { return stack.push_chars(part), true; }
  bool on_string(Text rest, size_t, Error&) { return stack.push_string(rest), true; }
  bool on_int64(int64_t number, Text, Error&) { return stack.push_int64(number), true; }
  bool on_uint64(uint64_t number, Text, Error&) { return stack.push_uint64(number), true; }
  bool on_bool(bool truth, Error&) { return stack.push_bool(truth), true; }
  bool on_null(Error&) { return stack.push_null(), true; }

  // The text comes in one piece, so `digits` is the whole number.
  bool on_double(double number, Text digits, Error&) {
    std::from_chars(digits.begin(), digits.end(), number);
    return stack.push_double(number), true;
  }

  json::value_stack stack;
};

}  // namespace

Result<json::value> parse_exactly(std::string_view text) {
  json::basic_parser<Builder> parser{json::parse_options{}};
  parser.handler().stack.reset(json::make_shared_resource<json::monotonic_resource>());
  Error error;
  const size_t taken = parser.write_some(false, text.data(), text.size(), error);
  if (!error && taken < text.size()) error = json::error::extra_data;
  if (!error) return parser.handler().stack.release();
  const std::string cause = is_utf8(text) ? fmt::format("{} at byte {}", error.message(), taken)
                                          : "it is not valid UTF-8";
  return refuse(INVALID, "invalid_json", "the JSON cannot be read: " + cause);
}

}  // namespace odeon::judge

#include "actors/service/json_writer.h"

#include <fmt/compile.h>

#include <array>
#include <charconv>
#include <cmath>

#include "config/ensure.h"
#include "config/text.h"

namespace odeon {
namespace {

using Field = google::protobuf::FieldDescriptor;

template <typename Number>
void append_number(std::string& out, Number number) {
  std::array<char, 32> digits;
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void append_escape(std::string& out, char special) {
  if (special == '"' || special == '\\') {
    out += {'\\', special};
  } else if (special == '\n') {
    out += "\\n";
  } else {
    fmt::format_to(std::back_inserter(out), "\\u{:04x}", static_cast<int>(special));
  }
}

// Writes the field's value, or its element `at` if it is repeated.
void append_value(std::string& out, const Message& message, const Field* field, int at) {
  const auto& access = *message.GetReflection();
  const bool one = !field->is_repeated();
  switch (field->cpp_type()) {
    case Field::CPPTYPE_STRING: {
      std::string scratch;
      return append_json(out,
                         one ? access.GetStringReference(message, field, &scratch)
                             : access.GetRepeatedStringReference(message, field, at, &scratch));
    }
    case Field::CPPTYPE_INT64: {
      const int64_t number =
          one ? access.GetInt64(message, field) : access.GetRepeatedInt64(message, field, at);
      return is_time(*field) ? append_json(out, from_millis(number)) : append_number(out, number);
    }
    case Field::CPPTYPE_UINT64:
      return append_number(out, one ? access.GetUInt64(message, field)
                                    : access.GetRepeatedUInt64(message, field, at));
    case Field::CPPTYPE_INT32:
      return append_number(
          out, one ? access.GetInt32(message, field) : access.GetRepeatedInt32(message, field, at));
    case Field::CPPTYPE_UINT32:
      return append_number(out, one ? access.GetUInt32(message, field)
                                    : access.GetRepeatedUInt32(message, field, at));
    case Field::CPPTYPE_DOUBLE: {
      const double number =
          one ? access.GetDouble(message, field) : access.GetRepeatedDouble(message, field, at);
      ensure(std::isfinite(number), "JSON has no such number");
      return append_number(out, number);
    }
    case Field::CPPTYPE_BOOL:
      out += (one ? access.GetBool(message, field) : access.GetRepeatedBool(message, field, at))
                 ? "true"
                 : "false";
      return;
    case Field::CPPTYPE_ENUM: {
      const auto* value =
          one ? access.GetEnum(message, field) : access.GetRepeatedEnum(message, field, at);
      return append_json(out, lower_ascii(value->name()));
    }
    case Field::CPPTYPE_MESSAGE:
      return append_json(out, one ? access.GetMessage(message, field)
                                  : access.GetRepeatedMessage(message, field, at));
    case Field::CPPTYPE_FLOAT:
      return ensure(false, "the API has doubles, and no floats");
  }
}

void append_list(std::string& out, const Message& message, const Field* field) {
  out += '[';
  const int size = message.GetReflection()->FieldSize(message, field);
  for (int at = 0; at < size; ++at) {
    if (at > 0) out += ',';
    append_value(out, message, field, at);
  }
  out += ']';
}

}  // namespace

void append_json(std::string& out, std::string_view text) {
  out += '"';
  const char* plain = text.begin();
  for (const char& byte : text) {
    if (static_cast<unsigned char>(byte) >= 0x20 && byte != '"' && byte != '\\') [[likely]] {
      continue;
    }
    out.append(plain, &byte);
    append_escape(out, byte);
    plain = &byte + 1;
  }
  out.append(plain, text.end());
  out += '"';
}

void append_json(std::string& out, uint64_t number) { append_number(out, number); }

void append_json(std::string& out, Time time) {
  const auto midnight = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date{midnight};
  const std::chrono::hh_mm_ss clock{time - midnight};
  std::array<char, 40> text;
  char* end =
      fmt::format_to(text.data(), FMT_COMPILE("\"{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z\""),
                     static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()), clock.hours().count(),
                     clock.minutes().count(), clock.seconds().count(), clock.subseconds().count());
  out.append(text.data(), end);
}

void append_json(std::string& out, const Message& message) {
  const auto& type = *message.GetDescriptor();
  const auto& access = *message.GetReflection();
  out += '{';
  for (int index = 0; index < type.field_count(); ++index) {
    const Field* field = type.field(index);
    const bool unset = field->has_presence() && !access.HasField(message, field);
    if (unset && !is_null_when_unset(*field)) continue;
    if (out.back() != '{') out += ',';
    out += '"';
    out += field->json_name();
    out += "\":";
    if (unset) {
      out += "null";
    } else if (field->is_repeated()) {
      append_list(out, message, field);
    } else {
      append_value(out, message, field, 0);
    }
  }
  out += '}';
}

void extend_object(std::string& out, std::string_view members) {
  if (members.empty()) return;
  out.pop_back();
  if (out.back() != '{') out += ',';
  out += members;
  out += '}';
}

std::string time_text(Time time) {
  const std::string quoted = to_json(time);
  return quoted.substr(1, quoted.size() - 2);
}

bool is_null_when_unset(const Field& field) { return field.name() == "next_cursor"; }

bool is_time(const Field& field) { return field.name().ends_with("_at"); }

}  // namespace odeon

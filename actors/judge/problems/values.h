// The values of function problems, as JSON.
//
// Canonical JSON has no white space, the shortest digits for a number, escapes only for quotes,
// backslashes and control characters, and no trailing nulls in a tree. So equal values have equal
// text, and a harness needs only a small reader.
#pragma once

#include "actors/judge/languages/type.h"
#include "actors/judge/problems/problem.pb.h"
#include "runtime/result.h"

namespace boost::json {
class value;
}

namespace odeon::judge {

struct Canonical {
  std::string text;
  int integer_bits = 0;  // What a language needs to hold its integers exactly.
};

// A refusal starts with `name`, and says where the value does not fit.
Result<Canonical> canonical(const boost::json::value& value, Type type, std::string_view name);
Result<Canonical> canonical_arguments(const boost::json::value& arguments,
                                      const Signature& signature, std::string_view name);

// The absolute or relative error that FLOAT allows.
constexpr double kTolerance = 1e-5;

// `expected` is canonical. `actual` is any bytes. UNORDERED ignores the order of the outermost
// array only.
bool is_same_value(std::string_view expected, std::string_view actual, Type type, Compare compare);

}  // namespace odeon::judge

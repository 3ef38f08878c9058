#include "actors/judge/problems/values.h"

#include <fmt/format.h>

#include <cmath>

#include "actors/judge/problems/exact_json.h"
#include "actors/service/json_writer.h"

namespace odeon::judge {
namespace {

namespace json = boost::json;
using Base = Type::Base;

constexpr int kDoubleBits = 53;
constexpr int64_t kMaxExactInDouble = int64_t{1} << kDoubleBits;

// What is wrong, with the path to it before it, as in "[2] must be text". Empty if nothing is.
using Misfit = std::string;

class Writer {
 public:
  Misfit write(const json::value& value, Type type) {
    if (type.is_array()) {
      return each(value, [&](const json::value& one) { return write(one, type.element()); });
    }
    switch (type.base) {
      case Base::kInt:
        return integer(value, INT32_MIN, INT32_MAX);
      case Base::kLong:
        return integer(value, INT64_MIN, INT64_MAX);
      case Base::kDouble:
        return real(value);
      case Base::kBool:
        if (!value.is_bool()) return " must be true or false";
        result.text += value.get_bool() ? "true" : "false";
        return {};
      case Base::kChar:
        if (value.is_string() && value.get_string().size() == 1) return text(value);
        return " must be text of one ASCII character";
      case Base::kString:
        return value.is_string() ? text(value) : " must be text";
      case Base::kList:
        return write(value, {Base::kInt, 1});
      default:
        return tree(value);
    }
  }

  template <typename Write>
  Misfit each(const json::value& value, Write write_one) {
    if (!value.is_array()) return " must be a list";
    result.text += '[';
    for (size_t index = 0; index < value.get_array().size(); ++index) {
      if (index > 0) result.text += ',';
      const Misfit misfit = write_one(value.get_array()[index]);
      if (!misfit.empty()) return fmt::format("[{}]{}", index, misfit);
    }
    result.text += ']';
    return {};
  }

  Result<Canonical> finish(const Misfit& misfit, std::string_view name) {
    if (!misfit.empty()) return invalid(std::string{name} + misfit);
    return std::move(result);
  }

  Canonical result{{}, kDoubleBits};

 private:
  Misfit integer(const json::value& value, int64_t least, int64_t most) {
    json::error_code error;
    const auto number = value.to_number<int64_t>(error);
    const bool is_wide = number > kMaxExactInDouble || number < -kMaxExactInDouble;
    if (error || number < least || number > most || (is_wide && value.is_double())) {
      return fmt::format(" must be a whole number from {} to {}", least, most);
    }
    if (is_wide) result.integer_bits = 64;
    const fmt::format_int digits{number};
    result.text.append(digits.data(), digits.size());
    return {};
  }

  Misfit real(const json::value& value) {
    if (!value.is_number() || !std::isfinite(value.to_number<double>())) return " must be a number";
    // Adding zero turns -0 into 0.
    fmt::format_to(std::back_inserter(result.text), "{}", value.to_number<double>() + 0.0);
    return {};
  }

  Misfit text(const json::value& value) {
    append_json(result.text, std::string_view{value.get_string()});
    return {};
  }

  Misfit tree(const json::value& value) {
    int64_t free_places = 1;
    size_t end = result.text.size() + 1;  // Of the last node, or of the opening bracket.
    Misfit misfit = each(value, [&](const json::value& node) -> Misfit {
      if (node.is_null()) {
        --free_places;
        result.text += "null";
        return {};
      }
      if (free_places++ <= 0) return " has no parent in the tree";
      Misfit wrong = integer(node, INT32_MIN, INT32_MAX);
      end = result.text.size();
      return wrong;
    });
    if (misfit.empty()) result.text.erase(end).push_back(']');
    return misfit;
  }
};

bool is_near(const json::value& expected, const json::value& actual) {
  if (expected.is_array())
    return std::ranges::equal(expected.get_array(), actual.get_array(), is_near);
  const auto wanted = expected.to_number<double>();
  return std::abs(actual.to_number<double>() - wanted) <=
         kTolerance * std::max(1.0, std::abs(wanted));
}

std::vector<std::string> sorted_elements(const json::value& value, Type type) {
  const Type element = type.is_array() ? type.element() : Type{Base::kInt};
  std::vector<std::string> elements;
  for (const json::value& one : value.get_array()) {
    elements.push_back(canonical(one, element, {}).value().text);
  }
  std::ranges::sort(elements);
  return elements;
}

}  // namespace

Result<Canonical> canonical(const json::value& value, Type type, std::string_view name) {
  Writer writer;
  return writer.finish(writer.write(value, type), name);
}

Result<Canonical> canonical_arguments(const json::value& arguments, const Signature& signature,
                                      std::string_view name) {
  if (!arguments.is_array() || std::ssize(arguments.get_array()) != signature.params_size()) {
    return invalid(fmt::format("{} must be a list of the {} arguments of {}", name,
                               signature.params_size(), signature.name()));
  }
  Writer writer;
  auto parameter = signature.params().begin();
  const auto write_next = [&](const json::value& one) {
    return writer.write(one, type_of(*parameter++));
  };
  return writer.finish(writer.each(arguments, write_next), name);
}

bool is_same_value(std::string_view expected, std::string_view actual, Type type, Compare compare) {
  if (expected == actual) return true;
  const auto value = parse_exactly(actual);
  if (!value) return false;
  const auto tidy = canonical(*value, type, {});
  if (!tidy) return false;
  if (tidy->text == expected) return true;

  if (compare == FLOAT && type.base == Base::kDouble) {
    return is_near(parse_exactly(expected).value(), *value);
  }
  return compare == UNORDERED && (type.is_array() || type.base == Base::kList) &&
         sorted_elements(parse_exactly(expected).value(), type) == sorted_elements(*value, type);
}

}  // namespace odeon::judge

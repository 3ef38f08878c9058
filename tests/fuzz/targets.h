// The parsers that Odeon has of its own, each behind a function that takes any bytes. One may
// refuse them in the way that it documents. Anything else that it throws is a fault, as is a broken
// rule.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace odeon::fuzz {

struct Target {
  std::string_view name;
  void (*take)(std::string_view input);
  // Where the fuzzer starts, and then each input with which it has found a fault.
  std::vector<std::string> examples;
};

std::vector<Target> client_targets();
std::vector<Target> file_targets();
std::vector<Target> judge_targets();

inline std::vector<Target> all_targets() {
  std::vector<Target> all;
  for (const auto& some : {client_targets(), file_targets(), judge_targets()}) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

// Takes the first line off `input`, for a parser that needs more than one text.
inline std::string_view take_line(std::string_view& input) {
  const std::string_view line = input.substr(0, input.find('\n'));
  input.remove_prefix(std::min(line.size() + 1, input.size()));
  return line;
}

}  // namespace odeon::fuzz

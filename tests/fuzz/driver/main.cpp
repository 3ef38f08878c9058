// odeon-fuzz lists the targets. `odeon-fuzz TARGET CORPUS [FLAG]...` runs libFuzzer on one.

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerRunDriver(int* count, char*** arguments,
                                   int (*take)(const uint8_t* bytes, size_t size));

namespace {

void (*chosen)(std::string_view input) = nullptr;

int take(const uint8_t* bytes, size_t size) {
  chosen({reinterpret_cast<const char*>(bytes), size});
  return 0;
}

}  // namespace

int main(int count, char** arguments) {
  for (const odeon::fuzz::Target& target : odeon::fuzz::all_targets()) {
    if (count < 3) std::cout << target.name << '\n';
    if (count < 3 || target.name != arguments[1]) continue;
    const std::filesystem::path corpus{arguments[2]};
    create_directories(corpus);
    for (size_t at = 0; at < target.examples.size(); ++at) {
      std::ofstream{corpus / ("example-" + std::to_string(at))} << target.examples[at];
    }
    chosen = target.take;
    arguments[1] = arguments[0];
    ++arguments;
    --count;
    return LLVMFuzzerRunDriver(&count, &arguments, take);
  }
  return count < 3 ? 0 : 2;
}

#include "actors/judge/packages/package.h"

#include <fmt/core.h>

#include <cmath>

#include "actors/judge/packages/yaml.h"
#include "actors/judge/problems/head.h"
#include "actors/judge/problems/text.h"
#include "actors/judge/problems/text_comparison.h"
#include "config/text.h"

namespace odeon::judge {
namespace {

using Path = std::filesystem::path;
using Strings = std::vector<std::string>;

constexpr double kDefaultMemoryMb = 1024;

[[noreturn]] void unsupported(std::string_view what) {
  throw std::runtime_error{fmt::format("{} is not supported", what)};
}

// What is too large is left for the problem's own checks to name.
uint32_t whole(double number) { return std::ceil(std::min<double>(number, UINT32_MAX)); }

void read_kind(const Yaml& metadata, Package& package) {
  const std::string version = metadata.text("problem_format_version").value_or("legacy");
  package.is_legacy = version == "legacy" || version == "legacy-icpc";
  if (!package.is_legacy && !version.starts_with("2023-07") && !version.starts_with("2025-09")) {
    metadata.refuse("problem_format_version", version + " is not supported");
  }
  for (const char* key : {"type", "validation"}) {
    for (const std::string& word : metadata.words(key)) {
      if (word == "interactive") {
        package.head.set_interactive(true);
      } else if (word != "pass-fail" && word != "default" && word != "custom") {
        metadata.refuse(key, word + " is not supported");
      }
    }
  }
  if (metadata.has("languages") && metadata.words("languages") != Strings{"all"}) {
    metadata.refuse("languages", "is not supported, unless it is all");
  }
  metadata.allow_only(
      "problem_format_version type name uuid version credits author source source_url license "
      "rights_owner embargo_until limits keywords languages allow_file_writing validation "
      "validator_flags");
  for (const char* folder : {"include/", "graders/", "static_validator/"}) {
    if (!package.files.under(folder).empty()) unsupported(fmt::format("the folder {}", folder));
  }
}

void read_limits(const Yaml& limits, Package& package) {
  limits.allow_only(
      "time_limit time_multiplier time_safety_margin time_multipliers time_resolution memory "
      "output code compilation_time compilation_memory validation_time validation_memory "
      "validation_output");
  const std::map<std::string, int> most{
      {"code", 128},           {"compilation_time", 10},    {"compilation_memory", 1024},
      {"validation_time", 60}, {"validation_memory", 1024}, {"validation_output", 8}};
  for (const auto& [key, value] : most) {
    if (limits.number(key) > value)
      limits.refuse(key, fmt::format("above {} is not supported", value));
  }
  package.head.set_memory_limit_mb(whole(limits.number("memory").value_or(kDefaultMemoryMb)));
  if (const auto output = limits.number("output")) package.head.set_output_limit_mb(whole(*output));

  auto seconds = limits.number("time_limit");
  if (const std::string* file = package.files.find(".timelimit"); file != nullptr && !seconds) {
    seconds = std::max(0.0, std::strtod(std::string{without_mark(*file)}.c_str(), nullptr));
  }
  if (seconds) package.head.set_time_limit_ms(whole(std::round(*seconds * 1000)));
  package.time_multiplier =
      package.is_legacy ? limits.number("time_multiplier").value_or(5)
                        : limits.map("time_multipliers").number("ac_to_time_limit").value_or(2);
  package.time_resolution = Duration{whole(limits.number("time_resolution").value_or(1) * 1000)};
}

void read_title(const Yaml& metadata, ProblemHead& head) {
  for (const std::string& keyword : metadata.words("keywords")) head.add_tags(keyword);
  if (!metadata.has_map("name")) return head.set_title(metadata.text("name").value_or(""));
  const Yaml names = metadata.map("name");
  if (names.keys().empty()) return;
  head.set_title(names.text(names.has("en") ? "en" : names.keys().front()).value_or(""));
}

void read_validator(const Yaml& metadata, Package& package, const Languages& languages) {
  if (package.is_legacy && std::ranges::count(metadata.words("validation"), "custom") == 0) {
    if (package.files.under("output_validator/").empty()) return;
    metadata.refuse("problem_format_version", "must be given, as there is an output_validator/");
  }
  Strings found = entries_of(package.files, "output_validators/");
  const Strings inside = entries_of(package.files, "output_validator/");
  if (!inside.empty()) found.push_back(inside.size() == 1 ? inside[0] : "output_validator");
  if (found.size() > 1) unsupported("more than one output validator");
  if (found.empty()) {
    if (package.is_legacy) metadata.refuse("validation", "is custom, but there is no validator");
    return;
  }
  for (const char* script : {"/build", "/run"}) {
    if (package.files.find(found[0] + script) != nullptr)
      unsupported("the script " + found[0] + script);
  }
  const auto program = program_at(package.files, found[0], languages);
  if (!program) unsupported("the language or the layout of " + found[0]);
  ProblemHead::Validator& validator = *package.head.mutable_validator();
  validator.set_language(program->language());
  for (const SourceFile& source : program->files()) {
    ProblemHead::File& file = *validator.add_files();
    file.set_name(source.name());
    file.set_text(excerpt(source.text(), SIZE_MAX));
  }
}

// The settings nearest to the test win.
Strings validator_args_of(const Package& package, const Path& test) {
  Strings files{test.string() + ".yaml"};
  for (Path folder = test.parent_path(); !folder.empty(); folder = folder.parent_path()) {
    files.insert(files.end(), {folder / "test_group.yaml", folder / "testdata.yaml"});
  }
  std::optional<Strings> arguments;
  for (const std::string& file : files) {
    const Yaml settings{package.files, file};
    for (const char* key : {"args", "grader_flags"}) {
      if (!settings.words(key).empty()) settings.refuse(key, "is not supported");
    }
    settings.allow_only(
        "args grader_flags on_reject hint description full_feedback input_validator_args "
        "input_validator_flags input_visualizer_args output_visualizer_args output_validator_args "
        "output_validator_flags");
    for (const char* key : {"output_validator_args", "output_validator_flags"}) {
      if (!arguments && settings.has(key)) arguments = settings.words(key);
    }
  }
  return arguments.value_or(Strings{});
}

void read_tests(const Strings& common_args, Package& package) {
  for (const char* folder : {"data/sample/", "data/secret/"}) {
    for (const std::string& file : package.files.under(folder)) {
      if (file.find(".files/") != std::string::npos)
        unsupported("input in files, as " + file + ",");
      if (!file.ends_with(".in")) continue;
      const std::string base = Path{file}.replace_extension();
      const std::string* answer = package.files.find(base + ".ans");
      if (answer == nullptr) throw std::runtime_error{base + ".ans is missing"};

      Strings arguments = common_args;
      std::ranges::move(validator_args_of(package, base), std::back_inserter(arguments));
      if (!package.head.has_validator()) arguments.emplace(arguments.begin(), kCaseInsensitive);
      const std::string& input = *package.files.find(file);
      if (without_mark(input) != input || without_mark(*answer) != *answer) {
        throw std::runtime_error{base + " starts with a byte order mark: save it without one"};
      }
      package.tests.push_back({base.substr(base.find('/') + 1), input, *answer, arguments});
    }
  }
  if (package.tests.empty())
    throw std::runtime_error{"data/ has no .in file in sample/ or secret/"};
  // By the name without its ending, so that "1" comes before "1-big".
  std::ranges::sort(package.tests, {}, &PackagedTest::name);
}

}  // namespace

Package::Package(const Path& path, const Languages& languages) : files{path} {
  const Yaml metadata{files, "problem.yaml"};
  read_kind(metadata, *this);
  read_limits(metadata.map("limits"), *this);
  read_title(metadata, head);
  read_validator(metadata, *this, languages);
  read_tests(metadata.words("validator_flags"), *this);
}

std::optional<Program> program_at(const PackageFiles& files, const std::string& path,
                                  const Languages& languages) {
  const bool is_one_file = files.find(path) != nullptr;
  Strings names = is_one_file ? Strings{path} : files.under(path + "/");
  std::stable_partition(names.begin(), names.end(), [](const Path& name) {
    return lower_ascii(name.stem().string()).ends_with("main");
  });
  for (const Language& language : languages.all()) {
    const auto main = std::ranges::find_if(
        names, [&](const std::string& name) { return language.has_extension(name); });
    if (main == names.end()) continue;
    const std::string& text = *files.find(*main);
    const std::string first_line = text.substr(0, text.find('\n'));
    if (first_line.starts_with("#!") && !language.foreign_first_line.empty() &&
        first_line.find(language.foreign_first_line) != std::string::npos) {
      continue;
    }
    std::iter_swap(names.begin(), main);
    Program program;
    program.set_language(language.id);
    for (const std::string& name : names) {
      SourceFile& file = *program.add_files();
      file.set_name(is_one_file ? language.file : name.substr(path.size() + 1));
      file.set_text(*files.find(name));
      if (!is_plain_file_name(file.name())) return std::nullopt;
    }
    return program;
  }
  return std::nullopt;
}

Strings entries_of(const PackageFiles& files, const std::string& folder) {
  Strings entries;
  for (const std::string& file : files.under(folder)) {
    std::string entry = file.substr(0, file.find('/', folder.size()));
    if (entries.empty() || entries.back() != entry) entries.push_back(std::move(entry));
  }
  return entries;
}

}  // namespace odeon::judge

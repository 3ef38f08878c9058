// The table of languages: config/languages.toml, and what an operator adds to it.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "actors/judge/languages/language.pb.h"

namespace odeon::judge {

using Words = std::map<std::string, std::string, std::less<>>;

// Replaces each {key} that `words` has, in one pass. Other braces stay.
std::string fill(std::string_view pattern, const Words& words);

// How a solution becomes a process.
struct Recipe {
  std::string compile;
  std::vector<std::string> run;
};

// How a signature is spelled in one language, and how its harness is run.
struct FunctionRecipe : Recipe {
  // Text that is repeated for each parameter.
  struct Repeat {
    std::string text;
    std::string array_text;
    std::string between;
  };

  std::string stub_for(const Signature& signature) const;
  std::string wrapper_for(const Signature& signature) const;

  // The harness takes the solution through its pipe, so it can start before there is one.
  bool starts_ahead = false;
  std::string stub;
  std::string wrapper_file;
  std::string wrapper;
  std::string call;
  std::string call_in_place;
  std::map<std::string, Repeat> each;
  Words notes;
  Words types;
};

struct Language {
  // The first that is missing on this machine.
  std::optional<std::string> missing_tool() const;
  bool has_extension(const std::filesystem::path& file) const;

  std::string id;
  std::string name;
  std::string file;
  std::vector<std::string> extensions;
  std::string foreign_first_line;
  std::vector<std::string> needs;
  std::vector<std::string> shows;
  Words kit;  // Names and text.
  std::string prepare;
  size_t extra_memory_mb = 0;
  std::string out_of_memory;
  int integer_bits = 64;
  Recipe on_stdin;
  std::optional<FunctionRecipe> on_function;
};

class Languages {
 public:
  // `more` is a file of further rows, or empty. Throws config::Error.
  explicit Languages(const std::filesystem::path& more = {});

  const Language* find(std::string_view id) const;
  const std::vector<Language>& all() const { return all_; }

 private:
  void add_rows(std::string_view text, const std::filesystem::path& file);

  std::vector<Language> all_;
};

std::map<std::string_view, std::string_view> built_in_language_files();

}  // namespace odeon::judge

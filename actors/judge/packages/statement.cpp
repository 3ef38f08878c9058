#include "actors/judge/packages/statement.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include "actors/judge/problems/head.h"
#include "actors/judge/problems/text.h"
#include "actors/judge/sandbox/spawn.h"
#include "actors/service/unicode.h"
#include "config/text.h"

namespace odeon::judge {
namespace {

using Path = std::filesystem::path;

constexpr const char* kPandoc = "/usr/bin/pandoc";

// The format's own commands, on one line so that pandoc's line numbers are the statement's.
constexpr std::string_view kMacros =
    R"(\newcommand{\problemname}[1]{\section{#1}})"
    R"(\newcommand{\illustration}[3]{\par\includegraphics{#2}\par\emph{#3}\par})"
    R"(\newcommand{\nextsample}{}\newcommand{\remainingsamples}{})"
    R"(\newenvironment{Input}{\section{Input}}{}\newenvironment{Output}{\section{Output}}{})"
    R"(\newenvironment{Interaction}{\section{Interaction}}{})";

std::string find_statement(const PackageFiles& files) {
  std::vector<std::string> found;
  for (const char* folder : {"statement/", "problem_statement/"}) {
    for (const std::string& name : entries_of(files, folder)) {
      if (Path{name}.filename().string().starts_with("problem.") &&
          (name.ends_with(".md") || name.ends_with(".tex"))) {
        found.push_back(name);
      }
    }
  }
  if (found.empty()) {
    throw std::runtime_error{
        "there is no statement/problem.LANGUAGE.md or .tex; a PDF alone is not supported"};
  }
  std::stable_partition(found.begin(), found.end(), [](const Path& name) {
    return name.stem() == "problem" || name.stem().string().starts_with("problem.en");
  });
  return found.front();
}

std::string from_latex(const std::string& name, std::string_view latex) {
  if (!std::filesystem::exists(kPandoc)) {
    throw std::runtime_error{"install the package pandoc, which converts " + name};
  }
  const Fd input = sealed_file(fmt::format("{}{}", kMacros, latex));
  const Fd output = memory_file();
  const Fd errors = memory_file();
  // With --sandbox, \input cannot read this machine's files.
  const pid_t pandoc =
      spawn({{"/usr/bin/timeout", "60", kPandoc, "--sandbox", "--from=latex",
              "--to=gfm+tex_math_dollars", "--wrap=none", "--shift-heading-level-by=1"},
             {input.get(), output.get(), errors.get()}});
  int status = 0;
  waitpid(pandoc, &status, 0);
  const std::string complaints = read_all(errors);
  if (status != 0 || complaints.find("Could not load include file") != std::string::npos) {
    throw std::runtime_error{fmt::format("pandoc cannot convert {}: {}", name, trim(complaints))};
  }
  return read_all(output);
}

// Turns the first heading back into a title.
void take_title(PackagedStatement& statement) {
  constexpr std::string_view kHeading = "## ";
  if (!statement.markdown.starts_with(kHeading)) return;
  const size_t end = statement.markdown.find('\n');
  statement.title = statement.markdown.substr(kHeading.size(), end - kHeading.size());
  std::erase_if(statement.title, [](char byte) { return byte == '\\' || byte == '$'; });
  statement.markdown.erase(0, end);
}

std::string sample_interactions(const PackageFiles& files) {
  std::string text;
  for (const std::string& name : files.under("data/sample/")) {
    if (!name.ends_with(".interaction")) continue;
    text += "\n\n## Sample interaction\n\nLines with `<` are read, and lines with `>` written.\n\n";
    for (const std::string& line : split(excerpt(*files.find(name), 8 * kKiB), '\n')) {
      text += "    " + line + "\n";
    }
  }
  return text;
}

}  // namespace

PackagedStatement read_statement(const Package& package) {
  const std::string name = find_statement(package.files);
  const std::string_view source = without_mark(*package.files.find(name));
  if (!is_utf8(source)) throw std::runtime_error{name + " must be saved as UTF-8"};

  PackagedStatement statement;
  statement.markdown = name.ends_with(".tex") ? from_latex(name, source) : std::string{source};
  if (source.find("\\problemname") != std::string_view::npos) take_title(statement);
  statement.markdown = std::string{trim(statement.markdown)} + sample_interactions(package.files);

  for (const Path file : package.files.under(Path{name}.parent_path().string() + "/")) {
    const std::string image = file.filename();
    if (image_type(image) && statement.markdown.find(file.stem()) != std::string::npos) {
      statement.images[image] = *package.files.find(file);
    }
  }
  return statement;
}

}  // namespace odeon::judge

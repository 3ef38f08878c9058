#include "actors/judge/problems/head.h"

#include <fmt/core.h>

#include <set>

#include "actors/judge/languages/type.h"
#include "actors/judge/problems/draft.h"
#include "actors/service/unicode.h"
#include "config/text.h"
#include "runtime/chunk.h"

namespace odeon::judge {
namespace {

constexpr size_t kMaxTitleBytes = 400;
constexpr size_t kMaxQuestionBytes = 256 * kKiB;
constexpr int kMaxTags = 20;
constexpr size_t kMaxNameBytes = 64;
constexpr int kMaxParameters = 16;
constexpr int kMaxFiles = 32;
constexpr std::string_view kWordBytes =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
constexpr std::string_view kTypes =
    "int, long, double, bool, string, char, tree or list, with any number of []";

Result<void> check_text(std::string_view name, std::string_view text, size_t most) {
  if (is_blank(text)) return invalid(fmt::format("{} is empty", name));
  if (text.size() > most) return too_large(fmt::format("{} is over {} bytes", name, most));
  return {};
}

Result<void> check_range(std::string_view name, uint32_t value, uint32_t least, uint32_t most) {
  if (value >= least && value <= most) return {};
  return invalid(fmt::format("{} must be from {} to {}", name, least, most));
}

// It becomes part of source code.
Result<void> check_identifier(std::string_view name, const std::string& word) {
  if (!word.empty() && word.size() <= kMaxNameBytes && (word[0] < '0' || word[0] > '9') &&
      word.find_first_not_of(kWordBytes) == std::string::npos) {
    return {};
  }
  return invalid(fmt::format("{} must be an identifier of ASCII letters, digits and _", name));
}

Result<void> check_signature(const Signature& signature) {
  if (auto named = check_identifier("signature.name", signature.name()); !named) return named;
  if (signature.params_size() > kMaxParameters) {
    return invalid(fmt::format("signature.params may have at most {} items", kMaxParameters));
  }
  std::set<std::string> names;
  for (const Parameter& parameter : signature.params()) {
    const std::string path = fmt::format("signature.params[{}]", names.size());
    if (auto named = check_identifier(path + ".name", parameter.name()); !named) return named;
    if (!names.insert(parameter.name()).second) return invalid(path + ".name is used twice");
    if (!Type::parse(parameter.type()) || parameter.type() == "void") {
      return invalid(fmt::format("{}.type must be {}", path, kTypes));
    }
  }
  if (!Type::parse(signature.returns())) {
    return invalid(fmt::format("signature.returns must be void, or {}", kTypes));
  }
  if ((signature.returns() == "void") != signature.has_in_place()) {
    return invalid("signature.inPlace must be given if signature.returns is void, and only then");
  }
  if (!signature.has_in_place()) return {};
  if (signature.in_place() < names.size()) {
    const Type type = answer_type(signature);
    if (type.is_array() || type.base == Type::Base::kTree || type.base == Type::Base::kList) {
      return {};
    }
  }
  return invalid("signature.inPlace must be the index, from 0, of an array, a tree or a list");
}

Result<void> check_validator(const ProblemHead& head, const Languages& languages) {
  if (head.has_signature() && (head.has_validator() || head.interactive())) {
    return invalid("a problem with a signature cannot have a validator, or be interactive");
  }
  if (!head.has_validator()) {
    return head.interactive() ? invalid("an interactive problem needs a validator")
                              : Result<void>{};
  }
  const Language* language = languages.find(head.validator().language());
  if (language == nullptr) return invalid("validator.language is not a language of this judge");
  const auto& files = head.validator().files();
  if (files.empty() || files.size() > kMaxFiles || !language->has_extension(files[0].name())) {
    return invalid(fmt::format("validator.files must have 1 to {} items, the first a {} source",
                               kMaxFiles, language->name));
  }
  std::set<std::string> names;
  for (const ProblemHead::File& file : files) {
    if (!is_plain_file_name(file.name()) || !names.insert(file.name()).second) {
      return invalid("the names of validator.files must be distinct, and of A-Z a-z 0-9 . _ - +");
    }
  }
  return {};
}

Result<void> check_lists(const ProblemHead& head) {
  if (head.tags_size() > kMaxTags || head.images_size() > kMaxFiles) {
    return invalid(fmt::format("there may be at most {} tags and {} images", kMaxTags, kMaxFiles));
  }
  for (const std::string& tag : head.tags()) {
    if (auto fits = check_text("a tag", tag, kMaxNameBytes); !fits) return fits;
  }
  for (const Image& image : head.images()) {
    if (!image_type(image.name())) {
      return invalid("the names of images must be plain, and end in .png, .jpg or .jpeg");
    }
    if (auto fits = check_blob(image.file(), kMaxImageBytes, image.name()); !fits) return fits;
  }
  return {};
}

}  // namespace

Result<void> check_head(ProblemHead& head, const Languages& languages) {
  if (!head.has_time_limit_ms()) head.set_time_limit_ms(5000);
  if (!head.has_memory_limit_mb()) head.set_memory_limit_mb(256);
  if (!head.has_output_limit_mb()) head.set_output_limit_mb(8);
  if (head.level() == LEVEL_UNSET) return invalid("level must be one of easy, medium, hard");
  for (const Result<void>& checked : {
           check_text("title", head.title(), kMaxTitleBytes),
           check_text("question", head.question(), kMaxQuestionBytes),
           check_range("timeLimitMs", head.time_limit_ms(), kMinTimeLimitMs, kMaxTimeLimitMs),
           check_range("memoryLimitMb", head.memory_limit_mb(), 16, 8192),
           check_range("outputLimitMb", head.output_limit_mb(), 1, kMaxTestFileBytes / kMiB),
           check_lists(head),
           check_validator(head, languages),
           head.has_signature() ? check_signature(head.signature()) : Result<void>{},
       }) {
    if (!checked) return checked;
  }
  // No two correct solutions need round in the same way.
  if (head.has_signature() && !head.has_compare() &&
      answer_type(head.signature()).base == Type::Base::kDouble) {
    head.set_compare(FLOAT);
  }
  return {};
}

Result<Level> level_named(std::string_view name) {
  for (const Level level : {EASY, MEDIUM, HARD}) {
    if (lower_ascii(Level_Name(level)) == lower_ascii(name)) return level;
  }
  return invalid("level must be one of easy, medium, hard");
}

Result<void> check_blob(const Blob& blob, size_t most_bytes, std::string_view name) {
  if (blob.size() > most_bytes) {
    return too_large(fmt::format("{} is over {} MiB", name, most_bytes / kMiB));
  }
  if (static_cast<size_t>(blob.chunks_size()) == (blob.size() + kChunkBytes - 1) / kChunkBytes &&
      std::ranges::all_of(blob.chunks(), is_chunk_name)) {
    return {};
  }
  return invalid(fmt::format("{} must list the SHA-256 of each {} bytes", name, kChunkBytes));
}

std::optional<std::string_view> image_type(std::string_view name) {
  if (!is_plain_file_name(name)) return std::nullopt;
  const std::string lower = lower_ascii(name);
  if (lower.ends_with(".png")) return "image/png";
  if (lower.ends_with(".jpg") || lower.ends_with(".jpeg")) return "image/jpeg";
  return std::nullopt;
}

bool is_plain_file_name(std::string_view name) {
  return !name.empty() && name.size() <= 2 * kMaxNameBytes && name != "program" &&
         kWordBytes.find(name[0]) != std::string_view::npos &&
         name.find_first_not_of(std::string{kWordBytes} + ".-+") == std::string_view::npos;
}

}  // namespace odeon::judge

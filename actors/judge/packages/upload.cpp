#include "actors/judge/packages/upload.h"

#include <fmt/core.h>

#include "actors/service/json_writer.h"
#include "actors/service/unicode.h"
#include "runtime/chunk.h"

namespace odeon::judge {
namespace {

// Small files go in the problem itself. A sample must, to be shown.
constexpr size_t kMaxInlineBytes = 16 * kKiB;
constexpr size_t kMaxInlineBytesInAll = 4 * kMiB;

}  // namespace

Upload::Upload(const Package& package, ProblemHead head, const PackagedStatement& statement) {
  const auto add_blob = [&](std::string_view content) {
    Blob blob = blob_of(content);
    for (int index = 0; index < blob.chunks_size(); ++index) {
      chunks[blob.chunks(index)] = chunk_at(content, index);
    }
    return blob;
  };
  size_t inline_bytes = 0;
  const auto spell = [&](std::string_view content) {
    const bool is_small = content.size() <= kMaxInlineBytes && inline_bytes < kMaxInlineBytesInAll;
    if (!is_small || !is_utf8(content)) return to_json(add_blob(content));
    inline_bytes += content.size();
    return to_json(content);
  };

  if (head.title().empty()) head.set_title(statement.title);
  head.set_question(statement.markdown);
  for (const auto& [name, content] : statement.images) {
    Image& image = *head.add_images();
    image.set_name(name);
    *image.mutable_file() = add_blob(content);
  }
  std::string tests;
  for (const PackagedTest& test : package.tests) {
    TestHead test_head;
    test_head.set_sample(test.name.starts_with("sample/"));
    test_head.mutable_validator_args()->Add(test.validator_args.begin(), test.validator_args.end());
    if (!tests.empty()) tests += ',';
    append_json(tests, test_head);
    extend_object(tests, R"("input":)" + spell(test.input));
    extend_object(tests, R"("output":)" + spell(test.answer));
  }
  json = to_json(head);
  extend_object(json, fmt::format(R"("testCases":[{}])", tests));
}

}  // namespace odeon::judge

// A problem as an admin sends it, checked and made ready to store.
#pragma once

#include "actors/judge/languages/language.h"
#include "actors/judge/problems/problem.pb.h"
#include "runtime/result.h"

namespace odeon::judge {

constexpr size_t kMaxProblemBytes = 64 * kMiB;
constexpr size_t kMaxTestFileBytes = 256 * kMiB;
constexpr uint32_t kMinTimeLimitMs = 50;
constexpr uint32_t kMaxTimeLimitMs = 300'000;

struct Draft {
  // Reads the body of PUT /problems/{id}. A refusal names the field.
  static Result<Draft> read(std::string_view json, const Languages& languages);

  SaveProblem save;
  std::string suite;        // Its chunks must be stored before the problem is saved.
  std::vector<Blob> blobs;  // These must have been stored already.
};

// Why a problem takes no solutions in a language, if it does not.
std::optional<std::string> refusal_of(const Rules& rules, const Language& language);

}  // namespace odeon::judge

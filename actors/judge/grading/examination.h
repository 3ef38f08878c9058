// Whether this machine can judge.
#pragma once

#include "actors/judge/grading/options.h"
#include "actors/judge/languages/language.h"
#include "actors/service/finding.h"

namespace odeon::judge {

// Throws Fault if sandboxes could read the data directory.
void check_is_hidden(const std::filesystem::path& data, const Languages& languages);

// Tests the sandbox, and each language's tools by building its toolkit.
std::vector<Finding> examine_machine(const GradingOptions& options,
                                     const std::filesystem::path& data);

}  // namespace odeon::judge

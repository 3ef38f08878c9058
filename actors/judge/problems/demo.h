// The problems of the demo, from the folder demo/.
#pragma once

#include "actors/judge/languages/language.h"
#include "runtime/call.h"

namespace odeon::judge {

std::vector<Call> demo_problems(const Languages& languages);

std::map<std::string_view, std::string_view> demo_problem_files();

}  // namespace odeon::judge

#pragma once

#include "actors/judge/languages/language.h"
#include "actors/judge/problems/problem.pb.h"
#include "actors/service/api.h"

namespace odeon::judge {

// The languages must outlive the routes.
void declare_problem_routes(Api& api, const Languages& languages);

// A hidden problem is there only for an admin.
GetProblem as_seen_by(const Request& request);

// The language, if the problem takes solutions in it.
Result<const Language*> language_for(const Rules& rules, std::string_view id,
                                     const Languages& languages);

}  // namespace odeon::judge

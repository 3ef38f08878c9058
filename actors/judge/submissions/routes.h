#pragma once

#include "actors/judge/languages/language.h"
#include "actors/judge/submissions/intake.h"
#include "actors/judge/submissions/submission.pb.h"
#include "actors/service/api.h"

namespace odeon::judge {

// The languages and the intake must outlive the routes.
void declare_submission_routes(Api& api, const Languages& languages, Intake& intake);

// For a route that lists submissions: `problem`, `cursor` and `pageSize`.
Route& describe_submission_page(Route& route);
Result<ListSubmissions> read_submission_page(const Request& request);

}  // namespace odeon::judge

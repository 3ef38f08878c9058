#pragma once

#include "actors/judge/languages/language.h"
#include "actors/judge/submissions/intake.h"
#include "actors/service/api.h"

namespace odeon::judge {

// The languages and the intake must outlive the routes.
void declare_submission_routes(Api& api, const Languages& languages, Intake& intake);

}  // namespace odeon::judge

#pragma once

#include "actors/judge/languages/language.h"
#include "actors/service/api.h"

namespace odeon::judge {

// The languages must outlive the routes.
void declare_submission_routes(Api& api, const Languages& languages);

}  // namespace odeon::judge

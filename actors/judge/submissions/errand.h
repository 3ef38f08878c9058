// One job, from its submission's code to its verdict.
#pragma once

#include "actors/judge/grading/grader.h"
#include "actors/judge/submissions/courier.h"
#include "actors/judge/submissions/queue.pb.h"

namespace odeon::judge {

// It is judged by the problem as that is now. Throws Fault.
void run_errand(const Job& job, Courier& courier, Grader& grader, const Languages& languages);

}  // namespace odeon::judge

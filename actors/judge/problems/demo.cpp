#include "actors/judge/problems/demo.h"

#include "actors/judge/problems/draft.h"
#include "actors/judge/problems/problem.h"
#include "runtime/chunk.h"

namespace odeon::judge {

std::vector<Call> demo_problems(const Languages& languages) {
  std::vector<Call> calls;
  for (const auto& [file, json] : demo_problem_files()) {
    const Draft draft = Draft::read(json, languages).value();
    size_t index = 0;
    for (const std::string& name : draft.save.rules().suite().chunks()) {
      StoreChunk store;
      store.set_content(std::string{chunk_at(draft.suite, index++)});
      calls.push_back(Call::to({Chunk::kKind, name}, store, Mode::kWrite));
    }
    const std::string_view id = file.substr(0, file.rfind('.'));
    calls.push_back(Call::to({Problem::kKind, id}, draft.save, Mode::kWrite));
  }
  return calls;
}

}  // namespace odeon::judge

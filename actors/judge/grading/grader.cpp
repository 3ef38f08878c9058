#include "actors/judge/grading/grader.h"

#include "actors/judge/grading/stdin_test.h"
#include "config/log.h"
#include "runtime/chunk.h"

namespace odeon::judge {
namespace {

// Enough for recursion down a tree of 100,000 nodes, yet endless recursion overflows it before it
// runs out of the usual memory.
constexpr size_t kFunctionStackMb = 128;
constexpr size_t kMaxCachedValidators = 32;
constexpr Duration kValidatorCompileTime = std::chrono::seconds{60};

}  // namespace

Report Grader::grade(const Assignment& assignment) {
  Scorecard card{assignment.rules, assignment.tests.size(), assignment.is_trial,
                 assignment.progress};
  const Language& language = language_of(assignment.solution);
  try {
    assignment.rules.has_signature() ? grade_function(assignment, language, card)
                                     : grade_stdin(assignment, language, card);
  } catch (const BrokenValidator& broken) {
    // What it said may quote a secret test.
    log::error("a problem's validator failed: {}", broken.what());
    card.fail(JUDGE_ERROR, "The problem's validator failed. The server's log has the cause.");
  }
  return card.report();
}

void Grader::grade_function(const Assignment& assignment, const Language& language,
                            Scorecard& card) {
  const Rules& rules = assignment.rules;
  const FunctionRecipe& recipe = language.on_function.value();
  SourceFile wrapper;
  wrapper.set_name(recipe.wrapper_file);
  wrapper.set_text(recipe.wrapper_for(rules.signature()));
  const auto solution = Executable::compile(jail_, toolkits_.plan_for(language), language, recipe,
                                            assignment.solution, compile_time_,
                                            recipe.wrapper.empty() ? nullptr : &wrapper);
  if (!solution) return card.fail(COMPILE_ERROR, solution.error());

  if (!recipe.starts_ahead) {
    Harness harness{jail_, solution->plan({rules.memory_limit_mb(), kFunctionStackMb})};
    return harness.run(rules, assignment.tests, language, std::nullopt, card);
  }
  const HarnessKind kind{&language, rules.memory_limit_mb()};
  last_used_ = kind;
  const auto spare = spares_.extract(&language);
  const auto harness = spare && spare.mapped().first == kind ? std::move(spare.mapped().second)
                                                             : start_harness(kind);
  harness->run(rules, assignment.tests, language, solution->files.at(0).text(), card);
}

void Grader::grade_stdin(const Assignment& assignment, const Language& language, Scorecard& card) {
  const auto solution = Executable::compile(jail_, toolkits_.plan_for(language), language,
                                            language.on_stdin, assignment.solution, compile_time_);
  if (!solution) return card.fail(COMPILE_ERROR, solution.error());
  const Executable* validator =
      assignment.validator.files().empty() ? nullptr : &compiled_validator(assignment.validator);

  for (const Test& test : assignment.tests) {
    std::list<std::string> fetched;
    const auto bytes_of = [&](const Data& data) -> std::string_view {
      return data.has_blob() ? fetched.emplace_back(assignment.fetch(data.blob())) : data.content();
    };
    const StdinTest trial{jail_,
                          assignment.rules,
                          *solution,
                          validator,
                          test,
                          bytes_of(test.input()),
                          bytes_of(test.answer())};
    if (!trial.run(card)) break;
  }
}

void Grader::start_ahead() {
  if (const auto kind = std::exchange(last_used_, {})) {
    spares_[kind->first] = {*kind, start_harness(*kind)};
  }
}

std::unique_ptr<Harness> Grader::start_harness(HarnessKind kind) {
  const Language& language = *kind.first;
  return std::make_unique<Harness>(
      jail_, plan_to_run(toolkits_.plan_for(language), language, language.on_function.value(),
                         {kind.second, kFunctionStackMb}));
}

const Executable& Grader::compiled_validator(const Program& program) {
  const std::string hash = chunk_name(program.SerializeAsString());
  const auto known = std::ranges::find(validators_, hash, [](auto& one) { return one.first; });
  if (known != validators_.end()) {
    validators_.splice(validators_.begin(), validators_, known);
    return known->second;
  }
  const Language& language = language_of(program);
  auto compiled = Executable::compile(jail_, toolkits_.plan_for(language), language,
                                      language.on_stdin, program, kValidatorCompileTime);
  if (!compiled) throw BrokenValidator{"it does not compile: " + compiled.error()};
  if (validators_.size() == kMaxCachedValidators) validators_.pop_back();
  return validators_.emplace_front(hash, std::move(*compiled)).second;
}

const Language& Grader::language_of(const Program& program) const {
  const Language* language = languages_.find(program.language());
  if (language == nullptr || language->missing_tool()) {
    throw Fault{"this machine lacks the language " + program.language()};
  }
  return *language;
}

}  // namespace odeon::judge

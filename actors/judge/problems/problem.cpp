#include "actors/judge/problems/problem.h"

#include "actors/judge/problems/catalog.h"

namespace odeon::judge {
namespace {

constexpr std::string_view kStatement = "s";

Refused no_such_problem(const Turn& turn) {
  return not_found("there is no problem " + std::string{turn.id()});
}

}  // namespace

Result<ProblemDetails> Problem::on(Turn& turn, const SaveProblem& save) {
  Rules rules = save.rules();
  rules.set_version(state_.rules().version());
  if (rules.SerializeAsString() != state_.rules().SerializeAsString()) {
    rules.set_version(rules.version() + 1);
  }
  *state_.mutable_rules() = std::move(rules);
  *state_.mutable_listing()->mutable_summary() = save.summary();
  // Mending its tests must not take it away from a contest that is running.
  list(turn, save.summary().hidden() && reserved_by(state_, turn.now()).empty());
  turn.put(kStatement, save.statement());

  ProblemDetails details;
  *details.mutable_state() = state_;
  return details;
}

Result<ProblemDetails> Problem::on(Turn& turn, const GetProblem& get) {
  if (!state_.has_rules() || (state_.listing().summary().hidden() && !get.even_if_hidden())) {
    return no_such_problem(turn);
  }
  ProblemDetails details;
  *details.mutable_state() = state_;
  if (get.with_statement()) *details.mutable_statement() = turn.get<Statement>(kStatement).value();
  return details;
}

Result<Listing> Problem::on(Turn& turn, const SetVisibility& visibility) {
  if (!state_.has_rules()) return no_such_problem(turn);
  list(turn, visibility.hidden());
  return state_.listing();
}

void Problem::on(Turn& turn, const RevealProblem& reveal) {
  const bool is_hidden = state_.listing().summary().hidden();
  const std::vector<std::string> holders = reserved_by(state_, turn.now());
  const bool may_reserve = is_hidden || (reveal.was_hidden() && !holders.empty()) ||
                           std::ranges::count(holders, reveal.competition_id()) > 0;

  auto& reservations = *state_.mutable_reservations();
  const auto is_obsolete = [&](const RevealProblem& one) {
    return one.competition_id() == reveal.competition_id() ||
           from_millis(one.ends_at()) <= turn.now();
  };
  reservations.erase(std::remove_if(reservations.begin(), reservations.end(), is_obsolete),
                     reservations.end());
  if (reveal.ends_at() == 0) return;
  if (may_reserve) *reservations.Add() = reveal;
  if (is_hidden) list(turn, false);
}

void Problem::list(Turn& turn, bool hidden) {
  Listing& listing = *state_.mutable_listing();
  listing.set_revision(listing.revision() + 1);
  listing.mutable_summary()->set_id(std::string{turn.id()});
  hidden ? listing.mutable_summary()->set_hidden(true) : listing.mutable_summary()->clear_hidden();
  turn.send<Catalog>(Catalog::kId, listing);
}

std::vector<std::string> reserved_by(const ProblemState& problem, Time time) {
  std::vector<std::string> contests;
  for (const RevealProblem& one : problem.reservations()) {
    if (time < from_millis(one.ends_at())) contests.push_back(one.competition_id());
  }
  return contests;
}

}  // namespace odeon::judge

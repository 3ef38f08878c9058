// The standings against a plain recomputation, which shares no code with the contest.

#include "actors/judge/contests/board_json.h"
#include "actors/service/json_writer.h"
#include "tests/support/seeds.h"
#include "tests/unit/judge/arena.h"

namespace odeon::judge {
namespace {

using namespace std::chrono_literals;

constexpr Duration kLength = 90min;
const std::vector<std::string> kProblems{"a", "b", "c"};

struct Attempt {
  std::string id;
  std::string user;
  std::string problem;
  Duration at;
  uint32_t round = 1;
  std::map<uint32_t, Verdict> heard;  // By round.
};

struct Model {
  Cell cell(const std::string& user, const std::string& problem, bool hides) const {
    std::vector<std::pair<Duration, Verdict>> tries;
    for (const Attempt& one : attempts) {
      if (one.user != user || one.problem != problem || disqualified.contains(user)) continue;
      const bool is_known = !one.heard.empty() && !(hides && one.at >= kLength - freeze);
      tries.emplace_back(one.at, is_known ? one.heard.rbegin()->second : VERDICT_UNSET);
    }
    Duration solved_at = Duration::max();
    for (const auto& [at, verdict] : tries) {
      if (verdict == ACCEPTED) solved_at = std::min(solved_at, at);
    }
    Cell cell;
    cell.set_problem_id(problem);
    cell.set_solved(solved_at != Duration::max());
    if (cell.solved()) cell.set_time_seconds(solved_at / 1s);
    for (const auto& [at, verdict] : tries) {
      if (at >= solved_at || verdict == COMPILE_ERROR || verdict == JUDGE_ERROR) continue;
      verdict == VERDICT_UNSET ? cell.set_pending(cell.pending() + 1)
                               : cell.set_rejected(cell.rejected() + 1);
    }
    return cell;
  }

  Standing row(const std::string& user, bool hides) const {
    Standing row;
    row.set_user_id(user);
    row.set_name(user);
    if (disqualified.contains(user)) row.set_disqualified(true);
    uint32_t penalty = 0;
    for (const std::string& problem : kProblems) {
      const Cell& one = *row.add_cells() = cell(user, problem, hides);
      if (!one.solved()) continue;
      row.set_solved(row.solved() + 1);
      row.set_time_seconds(std::max(row.time_seconds(), one.time_seconds()));
      penalty += one.time_seconds() / 60 + 20 * one.rejected();
    }
    if (scoring == ICPC) row.set_penalty_minutes(penalty);
    return row;
  }

  std::vector<Standing> standings(bool is_admin) const {
    std::vector<Standing> rows;
    for (const std::string& user : users) rows.push_back(row(user, !is_admin && !is_lifted));
    const auto key = [](const Standing& row) {
      return std::tuple{row.disqualified(), -int64_t{row.solved()}, row.penalty_minutes(),
                        row.time_seconds()};
    };
    std::ranges::stable_sort(rows, {}, key);
    for (Standing& row : rows) {
      row.set_rank(1 + std::ranges::count_if(
                           rows, [&](const Standing& other) { return key(other) < key(row); }));
    }
    return rows;
  }

  Scoring scoring;
  Duration freeze;
  bool is_lifted = false;
  std::set<std::string> users;
  std::set<std::string> disqualified;
  std::vector<Attempt> attempts;
};

class Trial {
 public:
  explicit Trial(test::Random& random)
      : random_{random},
        model_{random.one_in(2) ? TIME : ICPC, random.one_in(3) ? 0min : 40min},
        arena_{model_.scoring, model_.freeze} {
    arena_.go_to(0s);
    enter();
  }

  void step() {
    const size_t choice = random_.below(100);
    if (choice < 5)
      enter();
    else if (choice < 35)
      submit();
    else if (choice < 80)
      deliver();
    else if (choice < 84)
      rejudge_one();
    else if (choice < 85)
      rejudge_problem();
    else if (choice < 87)
      disqualify();
    else if (choice < 89)
      arena_.restart();
    else if (choice < 90)
      model_.is_lifted |= arena_.ask(Unfreeze{}).has_value();
    else
      arena_.go_to(elapsed_ = std::min<Duration>(elapsed_ + 5min, kLength - 1s));
  }

  void compare() {
    for (const bool is_admin : {false, true}) {
      const std::vector<Standing> expected = model_.standings(is_admin);
      ReadBoard part;
      part.set_limit(1 + random_.below(expected.size() + 1));
      part.set_skip(random_.below(expected.size()));
      if (random_.one_in(2)) part.set_around(any_user());
      for (const ReadBoard& read : {ReadBoard{}, part}) expect_rows(read, is_admin, expected);
    }
  }

  void finish() {
    arena_.go_to(kLength);
    arena_.clear("node", {"node"});
    for (; !mail_.empty(); mail_.pop_back()) {
      const bool all_are_in = std::ranges::all_of(
          model_.attempts, [](const Attempt& one) { return one.heard.contains(one.round); });
      EXPECT_TRUE(!all_are_in || arena_.competition().final());
      hand_over(mail_.back());
    }
    compare();
    EXPECT_TRUE(arena_.competition().final());

    arena_.advance(1s);
    const auto pushed = decode<Leaderboard>(arena_.stream(kLeaderboardStream).back().data());
    Leaderboard top = arena_.board();
    for (Standing& row : *top.mutable_items()) row.clear_cells();
    EXPECT_EQ(pushed.DebugString(), top.DebugString());
  }

 private:
  struct Letter {
    size_t attempt;
    uint32_t round;
    Verdict verdict;
  };

  void expect_rows(const ReadBoard& read, bool is_admin, const std::vector<Standing>& expected) {
    const Leaderboard board = arena_.board(is_admin, read);
    const size_t first = read.has_around() ? board.offset() : read.skip();
    const size_t available = expected.size() - (read.has_around() ? 0 : first);
    ASSERT_EQ(board_json(board), to_json(board));
    ASSERT_EQ(board.total(), expected.size());
    ASSERT_EQ(board.items_size(),
              std::min<size_t>(read.limit() > 0 ? read.limit() : SIZE_MAX, available));
    for (int at = 0; at < board.items_size(); ++at) {
      const Standing& wanted = expected.at(first + at);
      ASSERT_TRUE(board.items(at).SerializeAsString() == wanted.SerializeAsString())
          << board.items(at).ShortDebugString() << "\nis not\n"
          << wanted.ShortDebugString();
    }
    if (!read.has_around()) return;
    EXPECT_EQ(std::ranges::count(board.items(), read.around(), &Standing::user_id), 1);
  }

  std::string any_user() {
    return *std::next(model_.users.begin(),
                      static_cast<ptrdiff_t>(random_.below(model_.users.size())));
  }

  void enter() {
    const std::string user = "u" + random_.text(2, "abc");
    arena_.enter(user).value();
    model_.users.insert(user);
  }

  // It may have been pending for long. Coarse times make ties.
  void submit() {
    const Duration grain = random_.one_in(2) ? Duration{5min} : 1ms;
    const Duration at = grain * random_.below(elapsed_ / grain + 1);
    Attempt attempt{.user = any_user(),
                    .problem = kProblems[random_.below(3)],
                    .at = random_.one_in(2) ? elapsed_ : at};
    const auto id = arena_.submit(attempt.user, attempt.problem, attempt.at);
    ASSERT_EQ(id.has_value(), !model_.disqualified.contains(attempt.user));
    if (!id) return;
    attempt.id = *id;
    model_.attempts.push_back(attempt);
    post_round(model_.attempts.size() - 1);
  }

  void post_round(size_t attempt) {
    const uint32_t round = model_.attempts[attempt].round;
    const auto verdict = random_.one_in(4) ? ACCEPTED : static_cast<Verdict>(1 + random_.below(8));
    if (round > 1) mail_.push_back({attempt, round, VERDICT_UNSET});
    mail_.push_back({attempt, round, verdict});
  }

  // Any letter may come next, and may come again.
  void deliver() {
    if (mail_.empty()) return;
    std::swap(mail_[random_.below(mail_.size())], mail_.back());
    hand_over(mail_.back());
    if (!random_.one_in(3)) mail_.pop_back();
  }

  void hand_over(const Letter& letter) {
    Attempt& attempt = model_.attempts[letter.attempt];
    arena_.judge(attempt.id, letter.verdict, letter.round);
    if (letter.verdict != VERDICT_UNSET) attempt.heard[letter.round] = letter.verdict;
  }

  void rejudge_one() {
    if (model_.attempts.empty()) return;
    arena_.call<Rounds>(model_.attempts[random_.below(model_.attempts.size())].id, Rejudge{})
        .value();
    post_new_rounds();
  }

  void rejudge_problem() {
    RejudgeProblem command;
    command.set_problem_id(kProblems[random_.below(3)]);
    arena_.ask(command).value();
    for (const Attempt& one : model_.attempts) {
      EXPECT_EQ(arena_.round_of(one.id), one.round + (one.problem == command.problem_id() ? 1 : 0));
    }
    post_new_rounds();
  }

  void post_new_rounds() {
    for (size_t at = 0; at < model_.attempts.size(); ++at) {
      const uint32_t round = arena_.round_of(model_.attempts[at].id);
      if (std::exchange(model_.attempts[at].round, round) != round) post_round(at);
    }
  }

  void disqualify() {
    Disqualify command;
    command.set_user_id(any_user());
    command.set_is_disqualified(model_.disqualified.erase(command.user_id()) == 0);
    if (command.is_disqualified()) model_.disqualified.insert(command.user_id());
    arena_.ask(command).value();
  }

  test::Random& random_;
  Model model_;
  Arena arena_;
  Duration elapsed_{};
  std::vector<Letter> mail_;
};

TEST(Standings, EqualARecomputationWhateverTheOrderOfVerdicts) {
  test::for_seeds(25, [](test::Random& random) {
    Trial trial{random};
    for (int step = 0; step < 300 && !testing::Test::HasFailure(); ++step) {
      trial.step();
      trial.compare();
    }
    trial.finish();
  });
}

}  // namespace
}  // namespace odeon::judge

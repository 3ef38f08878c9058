// One contest: its schedule, its entrants, their tries and the standings.
//
// Every submission is admitted here before it is judged, with the time at which a node received
// it, so the contest knows which verdicts it lacks. After the end each node says when it has passed
// on all that it received (see clerk.h). Once all have, the contest is closed; and it is final
// whenever it is closed and lacks no verdict.
//
// A try that comes during the freeze counts as pending in the frozen view, whatever its verdict.
// All that anyone but an admin can read or follow is made from that view alone.
#pragma once

#include <optional>

#include "actors/judge/contests/standings.h"
#include "actors/judge/submissions/referee.h"
#include "actors/service/followers.h"

namespace odeon::judge {

constexpr std::string_view kCompetitionStream = "competitions";
constexpr std::string_view kLeaderboardStream = "leaderboard";
constexpr std::string_view kAnnouncementStream = "announcements";

class Contest final : public Entity<ContestState>, public Referee {
 public:
  static constexpr Duration kMaxDuration = std::chrono::days{31};
  static constexpr uint32_t kMaxContestants = 250'000;
  static constexpr uint32_t kMaxAnnouncements = 1000;
  static constexpr size_t kPushedRows = 100;
  static constexpr Duration kPushPeriod{250};
  // A problem's rejudge keeps at most so many in the queue, which leaves room for contestants.
  static constexpr uint64_t kRejudgeWindow = 1000;

  using Commands =
      CommandList<SaveContest, GetContest, ExtendContest, Unfreeze, Chime, NodeCleared, WaiveNode,
                  Register, SetRoster, Invitation, Disqualify, CheckFollower, NewAnnouncement,
                  ListAnnouncements, Admit, Judged, RejudgeProblem, ContinueRejudging, ListTries,
                  ReadBoard, ExportBoard, PushBoard, ReadStream>;

  size_t derived_bytes() const override { return standings_ ? standings_->bytes() : 0; }

  // contest_schedule.cpp
  Result<SavedContest> on(Turn& turn, const SaveContest& save);
  Result<Competition> on(Turn& turn, const GetContest& get);
  Result<Competition> on(Turn& turn, const ExtendContest& extend);
  Result<Competition> on(Turn& turn, const Unfreeze& unfreeze);
  void on(Turn& turn, const Chime& timer);
  void on(Turn& turn, const NodeCleared& cleared);
  Result<Competition> on(Turn& turn, const WaiveNode& waive);

  // contest_people.cpp
  Result<Registration> on(Turn& turn, const Register& request);
  Result<Competition> on(Turn& turn, const SetRoster& roster);
  Result<Competition> on(Turn& turn, const Invitation& invitation);
  Result<Nothing> on(Turn& turn, const Disqualify& disqualify);
  Result<Nothing> on(Turn& turn, const CheckFollower& follower);
  Result<Announcement> on(Turn& turn, const NewAnnouncement& given);
  Result<AnnouncementPage> on(Turn& turn, const ListAnnouncements& list);

  // contest_tries.cpp
  Result<Admitted> on(Turn& turn, const Admit& admit) override;
  void on(Turn& turn, const Judged& judged) override;
  Result<Competition> on(Turn& turn, const RejudgeProblem& rejudge);
  void on(Turn& turn, const ContinueRejudging& timer);
  Result<ContestSubmissionPage> on(Turn& turn, const ListTries& list);

  // contest_board.cpp
  Result<BoardPage> on(Turn& turn, const ReadBoard& read);
  Result<BoardExport> on(Turn& turn, const ExportBoard& request);
  void on(Turn& turn, const PushBoard& timer);
  Result<StreamPage> on(Turn& turn, const ReadStream& read);

 private:
  static constexpr char kEntrants = 'e';       // By user.
  static constexpr char kRoster = 'r';         // By user: Name, of that user.
  static constexpr char kTries = 's';          // By submission.
  static constexpr char kTriesByUser = 'u';    // By entrant, problem, time and id: TryPointer.
  static constexpr char kTriesByTime = 't';    // By time and id: TryPointer.
  static constexpr char kAnnouncements = 'a';  // By id.

  const Schedule& schedule() const { return state_.schedule(); }
  Result<void> check_exists(const Turn& turn) const;
  // A contest with a roster does not exist for those who are not on it.
  Result<void> check_visible(Turn& turn, const Viewer& viewer) const;
  bool has_started(const Turn& turn) const;
  bool has_ended(const Turn& turn) const;
  bool is_frozen_at(Time time) const;
  View view_for(bool is_admin) const;
  bool is_final(const Turn& turn, bool is_admin) const;

  Result<void> reschedule(Turn& turn, Schedule next);
  Result<void> check_change(const Turn& turn, const Schedule& next) const;
  void reveal_problems(Turn& turn);
  void account_for(Turn& turn, const std::string& node);
  std::vector<std::string> awaited_nodes() const;
  void review_finality(Turn& turn);
  Competition describe(const Turn& turn, bool is_admin) const;
  CalendarEntry calendar_entry(const Turn& turn) const;
  Event competition_event(const Turn& turn) const;
  void announce(Turn& turn);

  void store(Turn& turn, const Entrant& entrant);
  void add_to_roster(Turn& turn, const google::protobuf::RepeatedPtrField<std::string>& users);
  void limit_to_roster(Turn& turn);

  Result<uint32_t> problem_number(const Turn& turn, const std::string& id) const;
  Result<void> check_admission(Turn& turn, const Admit& admit,
                               const std::optional<Entrant>& entrant) const;
  void record(Turn& turn, Entrant& entrant, const std::optional<Try>& before, const Try& after);
  Tally recount(Turn& turn, const Entrant& entrant, uint32_t problem, View view) const;
  void replace(Turn& turn, const Try& before, const Try& after);
  bool sweep(Turn& turn, ContestState::Sweep& sweep);
  std::vector<TryPointer> tries_of(Turn& turn, const std::string& user) const;

  Standings& standings(Turn& turn);
  Leaderboard board(Turn& turn, const ReadBoard& read);
  void add_cells(Turn& turn, View view, Standing& standing) const;
  Leaderboard top(Turn& turn);
  void push_soon(Turn& turn);

  // Built by the first turn that needs it.
  std::optional<Standings> standings_;
};

Competition::Status status_at(Time now, int64_t starts_at, int64_t ends_at);
Refused no_such_competition(std::string_view id);

}  // namespace odeon::judge

#include "actors/judge/contests/board_json.h"

#include "actors/service/json_writer.h"

namespace odeon::judge {
namespace {

constexpr size_t kUsualRowBytes = 128;
constexpr size_t kUsualCellBytes = 96;

// `lead` is all that comes before the value.
void add_number(std::string& out, std::string_view lead, uint64_t number) {
  append_json(out += lead, number);
}

void add_text(std::string& out, std::string_view lead, std::string_view text) {
  append_json(out += lead, text);
}

void add_flag(std::string& out, std::string_view lead, bool flag) {
  out.append(lead).append(flag ? "true" : "false");
}

void add(std::string& out, const Cell& cell) {
  add_text(out, out.back() == '[' ? R"({"problemId":)" : R"(,{"problemId":)", cell.problem_id());
  add_flag(out, R"(,"solved":)", cell.solved());
  add_number(out, R"(,"rejected":)", cell.rejected());
  add_number(out, R"(,"pending":)", cell.pending());
  if (cell.has_time_seconds()) add_number(out, R"(,"timeSeconds":)", cell.time_seconds());
  out += '}';
}

void add(std::string& out, const Standing& row) {
  add_number(out, out.back() == '[' ? R"({"rank":)" : R"(,{"rank":)", row.rank());
  add_text(out, R"(,"userId":)", row.user_id());
  add_text(out, R"(,"name":)", row.name());
  add_number(out, R"(,"solved":)", row.solved());
  add_number(out, R"(,"timeSeconds":)", row.time_seconds());
  if (row.has_penalty_minutes()) add_number(out, R"(,"penaltyMinutes":)", row.penalty_minutes());
  if (row.has_disqualified()) add_flag(out, R"(,"disqualified":)", row.disqualified());
  out += R"(,"cells":[)";
  for (const Cell& cell : row.cells()) add(out, cell);
  out += "]}";
}

}  // namespace

std::string board_json(const Leaderboard& board) {
  const size_t cells = board.items().empty() ? 0 : board.items(0).cells_size();
  std::string out;
  out.reserve((board.items_size() + 1) * (kUsualRowBytes + cells * kUsualCellBytes));
  out += R"({"items":[)";
  for (const Standing& row : board.items()) add(out, row);
  add_number(out, R"(],"total":)", board.total());
  add_number(out, R"(,"offset":)", board.offset());
  add_flag(out, R"(,"frozen":)", board.frozen());
  add_flag(out, R"(,"final":)", board.final());
  out += '}';
  return out;
}

}  // namespace odeon::judge

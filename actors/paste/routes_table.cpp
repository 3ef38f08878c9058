// The admin's table of all pastes.
//
// An index for each column would cost every hit and every paste several writes. So the table is
// sorted when it is asked for, from one pass over the ledger in short turns.

#include <algorithm>

#include "actors/paste/calendar.h"
#include "actors/paste/ledger.h"
#include "actors/paste/link.h"
#include "actors/paste/routes.h"
#include "actors/service/csv.h"

namespace odeon::paste {
namespace {

constexpr uint64_t kDefaultLimit = 100;
constexpr uint64_t kMaxJsonLimit = 1000;
constexpr uint64_t kMaxCsvLimit = 1'000'000;
constexpr uint64_t kMaxPage = 1'000'000;

constexpr std::array<std::string_view, 4> kColumns{"shortlink", "hits", "bytes", "created_at"};
// A paste's value in each of the columns.
using Row = std::array<uint64_t, kColumns.size()>;

// Keeps the first rows of an order, in memory for twice as many. Ties go by link.
class Ranking {
 public:
  Ranking(size_t column, bool is_descending, size_t wanted)
      : order_{column, is_descending}, wanted_{wanted} {}

  void add(const Row& row) {
    ++total_;
    rows_.push_back(row);
    if (rows_.size() == 2 * wanted_) keep_wanted();
  }

  size_t total() const { return total_; }

  // In order, without the first `skipped`.
  std::vector<Row> take(size_t skipped) {
    if (skipped >= rows_.size()) return {};
    if (rows_.size() > wanted_) keep_wanted();
    rows_.erase(rows_.begin(), split_at(skipped));
    std::sort(rows_.begin(), rows_.end(), order_);
    return std::move(rows_);
  }

 private:
  struct Order {
    bool operator()(const Row& a, const Row& b) const {
      return a[column] == b[column] ? a[0] < b[0] : (a[column] > b[column]) == is_descending;
    }

    size_t column;
    bool is_descending;
  };

  std::vector<Row>::iterator split_at(size_t count) {
    const auto split = rows_.begin() + static_cast<ptrdiff_t>(count);
    std::nth_element(rows_.begin(), split, rows_.end(), order_);
    return split;
  }

  void keep_wanted() { rows_.erase(split_at(wanted_), rows_.end()); }

  Order order_;
  size_t wanted_;
  size_t total_ = 0;
  std::vector<Row> rows_;
};

Result<Ranking> ranking_for(const Request& request, size_t wanted) {
  const auto* column =
      std::find(kColumns.begin(), kColumns.end(), request.query("sort").value_or("hits"));
  if (column == kColumns.end()) return invalid("sort must be shortlink, hits, bytes or created_at");
  const std::string_view order = request.query("order").value_or("desc");
  if (order != "asc" && order != "desc") return invalid("order must be asc or desc");
  return Ranking{static_cast<size_t>(column - kColumns.begin()), order == "desc", wanted};
}

Result<Survey> survey_for(const Request& request) {
  Survey survey;
  if (const auto written = request.query("month")) {
    const auto month = parse_month(*written);
    if (!month) return invalid("month must be YYYY-MM");
    survey.set_month(*month);
  }
  return survey;
}

std::string created_text(uint64_t millis) {
  return moment_text(from_millis(static_cast<int64_t>(millis)));
}

Response as_json(const std::vector<Row>& rows, size_t total) {
  Table table;
  table.set_total(total);
  for (const auto& [link, hits, bytes, created_at] : rows) {
    Table::Row& item = *table.add_items();
    item.set_shortlink(link_text(link));
    item.set_hits(hits);
    item.set_bytes(bytes);
    item.set_created(created_text(created_at));
  }
  return ok(table);
}

Response as_csv(const std::vector<Row>& rows, size_t total) {
  CsvWriter csv;
  csv.add_row({kColumns.begin(), kColumns.end()});
  for (const auto& [link, hits, bytes, created_at] : rows) {
    csv.add_row(
        {link_text(link), std::to_string(hits), std::to_string(bytes), created_text(created_at)});
  }
  Response response = std::move(csv).into_response("pastes.csv");
  response.headers.emplace_back("X-Total-Count", std::to_string(total));
  return response;
}

Task get_table(Request& request) {
  const std::string_view format = request.query("format").value_or("json");
  if (format != "json" && format != "csv") co_return invalid("format must be json or csv");
  const bool is_csv = format == "csv";
  const auto chosen =
      co_await request.query_number("limit", 1, is_csv ? kMaxCsvLimit : kMaxJsonLimit);
  const uint64_t limit = chosen.value_or(is_csv ? kMaxCsvLimit : kDefaultLimit);
  const uint64_t page = (co_await request.query_number("page", 1, kMaxPage)).value_or(1);
  Ranking ranking = co_await ranking_for(request, page * limit);
  Survey survey = co_await survey_for(request);

  for (bool has_more = true; has_more;) {
    const SurveyPart part = co_await request.read<Ledger>(Ledger::kId, survey, Mode::kReadOrStale);
    for (const SurveyPart::Row& row : part.rows()) {
      ranking.add({row.link(), row.hits(), row.bytes(), static_cast<uint64_t>(row.created_at())});
    }
    has_more = part.has_next_link();
    survey.set_first_link(part.next_link());
  }
  const std::vector<Row> rows = ranking.take((page - 1) * limit);
  co_return is_csv ? as_csv(rows, ranking.total()) : as_json(rows, ranking.total());
}

}  // namespace

void declare_table(Api& api) {
  api.route("GET /api/v1/stats", Access::role(kAdmin), get_table)
      .about("A table of all pastes")
      .command("pastes list")
      .query("month", Shape::text(), "Count the hits of this month alone, as in 2030-01")
      .query("sort", Shape::one_of({kColumns.begin(), kColumns.end()}), "hits by default")
      .query("order", Shape::one_of({"desc", "asc"}), "desc by default")
      .query("page", Shape::whole(1, kMaxPage), "Counted from 1")
      .query("limit", Shape::whole(1), "100 by default and at most 1,000; in CSV, 1,000,000")
      .query("format", Shape::one_of({"json", "csv"}), "json by default")
      .answers<Table>()
      .answers(200, kCsvType);
}

}  // namespace odeon::paste

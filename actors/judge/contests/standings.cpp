#include "actors/judge/contests/standings.h"

#include <boost/multi_index/hashed_index.hpp>
#include <boost/multi_index/identity.hpp>
#include <boost/multi_index/member.hpp>
#include <boost/multi_index/ranked_index.hpp>
#include <boost/multi_index_container.hpp>

#include "actors/judge/problems/text.h"

namespace odeon::judge {
namespace {

namespace indexes = boost::multi_index;

// What the three indexes add to a row.
constexpr size_t kLinkBytes = 96;

struct Row {
  const Score& score(View view) const { return view == View::kLive ? live : frozen; }
  size_t text_bytes() const { return folded_name.size() + user.size() + name.size(); }

  Score live;
  Score frozen;
  std::string folded_name;
  std::string user;
  std::string name;
};

template <View kView>
struct Order {
  bool operator()(const Row& a, const Row& b) const {
    if (a.score(kView) != b.score(kView)) return a.score(kView).beats(b.score(kView));
    return std::tie(a.folded_name, a.user) < std::tie(b.folded_name, b.user);
  }
  bool operator()(const Row& row, const Score& score) const {
    return row.score(kView).beats(score);
  }
};

template <View kView>
using Ranking = indexes::ranked_unique<indexes::identity<Row>, Order<kView>>;
using ByUser = indexes::hashed_unique<indexes::member<Row, std::string, &Row::user>>;

}  // namespace

struct Standings::Table {
  template <typename Use>
  auto with_ranking(View view, Use use) const {
    return view == View::kLive ? use(rows.get<1>()) : use(rows.get<2>());
  }

  indexes::multi_index_container<
      Row, indexes::indexed_by<ByUser, Ranking<View::kLive>, Ranking<View::kFrozen>>>
      rows;
};

Standings::Standings(Scoring scoring) : scoring_{scoring}, table_{std::make_unique<Table>()} {}

Standings::~Standings() = default;

void Standings::set(const Entrant& entrant) {
  const Score live = score_of(entrant, View::kLive, scoring_);
  const Score frozen = score_of(entrant, View::kFrozen, scoring_);
  const auto known = table_->rows.find(entrant.user_id());
  if (known == table_->rows.end() || known->name != entrant.name()) {
    erase(entrant.user_id());
    Row row{live, frozen, fold_case(entrant.name()), entrant.user_id(), entrant.name()};
    text_bytes_ += row.text_bytes();
    table_->rows.insert(std::move(row));
  } else if (known->live != live || known->frozen != frozen) {
    table_->rows.modify(known, [&](Row& row) {
      row.live = live;
      row.frozen = frozen;
    });
  }
}

void Standings::erase(const std::string& user) {
  if (const auto taken = table_->rows.extract(user)) text_bytes_ -= taken.value().text_bytes();
}

size_t Standings::size() const { return table_->rows.size(); }

size_t Standings::bytes() const { return size() * (sizeof(Row) + kLinkBytes) + text_bytes_; }

bool Standings::contains(const std::string& user) const { return table_->rows.contains(user); }

size_t Standings::place_of(const std::string& user, View view) const {
  const auto row = table_->rows.find(user);
  return table_->with_ranking(
      view, [&](const auto& ranking) { return ranking.rank(ranking.iterator_to(*row)); });
}

void Standings::read(View view, size_t skip, size_t limit,
                     const std::function<void(Standing&)>& visit) const {
  if (skip >= size() || limit == 0) return;
  std::vector<const Row*> rows(std::min(limit, size() - skip));
  size_t rank = table_->with_ranking(view, [&](const auto& ranking) {
    auto next = ranking.nth(skip);
    // A deep page is not in the processor's cache, so its text is fetched while the tree is walked.
    for (const Row*& row : rows) {
      row = &*next++;
      __builtin_prefetch(row->user.data());
      __builtin_prefetch(row->name.data());
    }
    return ranking.lower_bound_rank(rows.front()->score(view)) + 1;
  });

  Standing standing;
  for (size_t at = 0; at < rows.size(); ++at) {
    const Row* row = rows[at];
    const Score& score = row->score(view);
    if (at > 0 && score != rows[at - 1]->score(view)) rank = skip + at + 1;
    standing.Clear();
    standing.set_rank(rank);
    standing.set_user_id(row->user);
    standing.set_name(row->name);
    standing.set_solved(score.solved);
    standing.set_time_seconds(score.time_seconds);
    if (scoring_ == ICPC) standing.set_penalty_minutes(score.penalty_minutes);
    if (score.is_disqualified) standing.set_disqualified(true);
    visit(standing);
  }
}

}  // namespace odeon::judge

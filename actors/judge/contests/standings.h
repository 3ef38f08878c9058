// A contest's entrants in order, in both views. A change, a place and the start of a page each take
// logarithmic time. Equal scores share a rank, and are listed by name.
#pragma once

#include <functional>
#include <memory>

#include "actors/judge/contests/scoring.h"

namespace odeon::judge {

class Standings {
 public:
  explicit Standings(Scoring scoring);
  ~Standings();

  void set(const Entrant& entrant);
  void erase(const std::string& user);

  size_t size() const;
  size_t bytes() const;
  bool contains(const std::string& user) const;
  // The number of rows above that of a user whom it contains.
  size_t place_of(const std::string& user, View view) const;
  // The rows have no cells, and `visit` may take what they hold.
  void read(View view, size_t skip, size_t limit,
            const std::function<void(Standing&)>& visit) const;

 private:
  struct Table;

  Scoring scoring_;
  std::unique_ptr<Table> table_;
  size_t text_bytes_ = 0;
};

}  // namespace odeon::judge

// The map's copy of the lots in one cell of the Earth. Lots keep it up to date, and never read it.
//
// It is read far more often than it changes, so it keeps all of its lots in memory, each with the
// text that a client gets for it. An answer is then little more than a copy of those texts.
#pragma once

#include <map>
#include <unordered_map>

#include "actors/parking/map.pb.h"
#include "actors/parking/map/geometry.h"
#include "runtime/entity.h"

namespace odeon::parking {

class Cell : public Entity<Nothing> {
 public:
  static constexpr std::string_view kKind = "cell";
  using Commands = CommandList<ShowLot, HideLot, FindInBox, FindNearest>;
  // Adds a lot's text to `out`.
  using Describe = void (*)(std::string& out, const Message& lot);

  explicit Cell(Describe describe) : describe_{describe} {}

  void activate(Turn& turn) override;
  size_t derived_bytes() const override;

  void on(Turn& turn, const ShowLot& show);
  void on(Turn& turn, const HideLot& hide);
  // If there are more than the limit, those given are spread evenly over them.
  Result<Found> on(Turn& turn, const FindInBox& request);
  Result<Found> on(Turn& turn, const FindNearest& request);

 private:
  struct Spot {
    uint64_t id_hash = 0;
    std::string text;  // Empty until it is asked for.
    Lot lot;
  };

  struct Pin {
    Place place;
    Spot* spot;
  };

  // The lots in a narrow band of latitude, by longitude.
  using Strip = std::vector<Pin>;

  static Strip::iterator first_from(Strip& strip, double lon);
  void take(const Lot& lot);
  void unpin(const Spot& spot);
  std::vector<Spot*> spots_in(const Area& area);
  void add(Found& found, Spot& spot) const;
  void tell_atlas(Turn& turn, const Lot& any) const;

  Describe describe_;
  std::unordered_map<std::string, Spot> spots_;  // By the lot's id.
  std::map<int, Strip> strips_;
};

}  // namespace odeon::parking

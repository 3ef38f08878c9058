// The map's copy of the lots in one cell of the Earth. Lots keep it up to date, and never read it.
//
// Once it has been searched it keeps the place of each lot in memory, and the text that a client
// gets for those that have been found. An answer is then little more than a copy of those texts. A
// new lot or count does not load the others, so a map too large for memory slows no import.
#pragma once

#include <map>
#include <unordered_map>

#include "actors/parking/map.pb.h"
#include "actors/parking/map/geometry.h"
#include "runtime/entity.h"

namespace odeon::parking {

class Cell : public Entity<CellState> {
 public:
  static constexpr std::string_view kKind = "cell";
  using Commands = CommandList<ShowLot, HideLot, FindInBox, FindNearest>;
  // Adds a lot's text to `out`.
  using Describe = void (*)(std::string& out, const Message& lot);

  explicit Cell(Describe describe) : describe_{describe} {}

  size_t derived_bytes() const override;

  void on(Turn& turn, const ShowLot& show);
  void on(Turn& turn, const HideLot& hide);
  // If there are more than the limit, those given are spread evenly over them.
  Result<Found> on(Turn& turn, const FindInBox& request);
  Result<Found> on(Turn& turn, const FindNearest& request);

 private:
  struct Spot {
    std::string_view id;  // Its key in `spots_`.
    uint64_t id_hash = 0;
    Place place;
    uint32_t free = 0;
    std::string text;  // Empty until it is asked for.
  };

  struct Pin {
    Place place;
    Spot* spot;
  };

  // The lots in a narrow band of latitude, by longitude.
  using Strip = std::vector<Pin>;

  static Strip::iterator first_from(Strip& strip, double lon);
  void load(Turn& turn);
  void take(const Lot& lot);
  void unpin(const Spot& spot);
  std::vector<Spot*> spots_in(const Area& area);
  void forget_text(Spot& spot);
  void add(Turn& turn, Found& found, Spot& spot);
  uint32_t count(Turn& turn);
  void recount(Turn& turn, uint32_t lots, Place inside);

  Describe describe_;
  bool is_loaded_ = false;
  std::unordered_map<std::string, Spot> spots_;  // By the lot's id.
  std::map<int, Strip> strips_;
  size_t text_bytes_ = 0;
  uint32_t most_free_ = 0;  // No lot has more, though none may have as many.
};

}  // namespace odeon::parking

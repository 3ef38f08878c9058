#include "tests/support/lot_model.h"
#include "tests/support/seeds.h"
#include "tests/unit/parking/car_park.h"

namespace odeon::parking {
namespace {

constexpr int kUsers = 2;

void take_random_step(CarPark& park, test::Random& random) {
  const auto below = [&](uint64_t bound) { return random.below(bound); };
  const std::string plate = "A" + std::to_string(below(6));
  const std::string seen = below(6) == 0 ? "" : plate;
  const std::string user = std::to_string(below(kUsers));
  const std::string booking = "lot." + std::to_string(below(20));
  const auto camera_time = below(2) == 0 ? std::optional{Duration{below(20)}} : std::nullopt;
  const std::string event_id = std::to_string(below(200));
  const uint64_t choice = below(20);
  if (choice < 5) {
    park.book(plate, user);
  } else if (choice < 11) {
    park.report(choice < 8 ? CAR_IN : CAR_OUT, seen, camera_time, event_id);
  } else if (choice < 13) {
    park.ask(seen);
  } else if (choice == 13) {
    park.call(CarPark::about<Cancel>(booking, user));
  } else if (choice == 14) {
    park.call(CarPark::about<Pay>(booking));
  } else if (choice == 15) {
    below(2) == 0 ? park.set_up(below(7), below(5) > 0) : park.correct(below(3), {plate});
  } else if (choice == 16) {
    below(4) == 0 ? park.harness.restart() : park.harness.clock().advance(5min);
  } else {
    park.harness.advance(std::chrono::seconds{below(400)});
  }
  park.harness.clock().advance(1ms);
}

TEST(ParkingModel, AgreesWithALotAndItsDriversWhateverHappens) {
  test::for_seeds(200, [](test::Random& random) {
    CarPark park{4};
    for (int step = 0; step < 120; ++step) take_random_step(park, random);
    park.harness.advance(1h);

    std::vector<Booking> bookings;
    for (int user = 0; user < kUsers; ++user) {
      ptrdiff_t expired = 0;
      for (const Booking& booking : park.history(std::to_string(user))) {
        bookings.push_back(booking);
        expired += booking.status() == Booking::EXPIRED ? 1 : 0;
      }
      const auto told = park.notifications(std::to_string(user));
      EXPECT_EQ(std::count(told.begin(), told.end(), "booking_expired"), expired);
    }
    EXPECT_EQ(LotModel(Rules{}, bookings).replay(park.log()), "");
    EXPECT_EQ(park.counts().front(), 0);
  });
}

TEST(ParkingModel, NoticesALotThatOverbooksAndAHistoryThatLacksABooking) {
  CarPark park{2};
  const Booking first = park.book("A1").value();
  park.book("A2").value();
  std::vector<LogEntry> log = park.log();
  EXPECT_EQ(LotModel(Rules{}, {first}).replay(log), "a history is wrong about lot.2");
  log.front().set_capacity(1);
  EXPECT_THAT(LotModel(Rules{}, park.history()).replay(log),
              testing::StartsWith("a booking got the wrong answer"));
}

}  // namespace
}  // namespace odeon::parking

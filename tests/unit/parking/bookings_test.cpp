#include "tests/unit/parking/car_park.h"

namespace odeon::parking {
namespace {

using testing::ElementsAre;

TEST(Bookings, TheLastSpaceGoesOnceAndTheRefusalHasTheCounts) {
  CarPark park{1};
  ASSERT_TRUE(park.book("A1"));
  const Refusal refusal = park.book("A2").error();
  EXPECT_EQ(refusal.code(), "lot_full");
  EXPECT_EQ(decode<Lot>(refusal.facts()).held(), 1);
  EXPECT_THAT(park.counts(), ElementsAre(1, 0, 0));
}

TEST(Bookings, APlateHasOneOpenBookingAndAUserThree) {
  CarPark park{10};
  const Booking first = park.book("A1").value();
  EXPECT_EQ(code_of(park.book("A1", "another")), "plate_busy");
  park.book("A2").value();
  park.book("A3").value();
  park.report(CAR_IN, "A1");
  EXPECT_EQ(code_of(park.book("A1", "another")), "plate_busy");
  EXPECT_EQ(code_of(park.book("A4")), "too_many_bookings");
  park.report(CAR_OUT, "A1");
  EXPECT_EQ(park.current(first).status(), Booking::COMPLETED);
  EXPECT_EQ(code_of(park.book("A1")), "ok");
}

TEST(Bookings, CancellingTwiceReturnsTheSpaceOnceAndLeavesNoTimer) {
  CarPark park{2};
  const Booking booking = park.book("A1").value();
  EXPECT_EQ(code_of(park.call(CarPark::about<Cancel>(booking.id(), "another"))), "not_found");
  const Booking cancelled = park.call(CarPark::about<Cancel>(booking.id())).value();
  park.harness.advance(10min);
  const Booking next = park.book("A1").value();
  EXPECT_EQ(to_json(*park.call(CarPark::about<Cancel>(booking.id()))), to_json(cancelled));
  park.harness.advance(10min);
  EXPECT_EQ(park.current(next).status(), Booking::CREATED);
  EXPECT_THAT(park.counts(), ElementsAre(1, 0, 1));
  EXPECT_THAT(park.notifications(), ElementsAre());
}

TEST(Bookings, ExpiredHoldReturnsItsSpaceOncePaidOrNot) {
  CarPark park{2};
  const Booking paid = park.book("A1").value();
  park.book("A2").value();
  EXPECT_EQ(park.pay(paid)->status(), Booking::PAID);
  park.harness.advance(15min - 1ms);
  EXPECT_THAT(park.counts(), ElementsAre(2, 0, 0));
  park.harness.advance(1ms);
  EXPECT_THAT(park.counts(), ElementsAre(0, 0, 2));
  park.harness.restart();
  park.harness.advance(1h);
  EXPECT_THAT(park.notifications(),
              ElementsAre("booking_paid", "booking_expired", "booking_expired"));
  EXPECT_EQ(park.current(paid).expired_at(), paid.expires_at());
}

TEST(Bookings, AHoldThatIsDueEndsEvenIfItsTimerHasYetToRun) {
  CarPark park{1};
  const Booking booking = park.book("A1").value();
  park.harness.clock().advance(15min);
  EXPECT_EQ(code_of(park.pay(booking)), "booking_expired");
  EXPECT_THAT(park.notifications(), ElementsAre("booking_expired"));
  EXPECT_EQ(park.log().back().type(), "payment_refused");
  EXPECT_EQ(park.log().back().detail(), "receipt");
}

TEST(Bookings, PaymentIsTakenOnceAndAlsoAfterArrival) {
  CarPark park{1};
  const Booking booking = park.book("A1").value();
  park.report(CAR_IN, "A1");
  const Booking paid = park.pay(booking).value();
  EXPECT_EQ(paid.status(), Booking::ARRIVED);
  EXPECT_FALSE(paid.has_plate());
  park.harness.advance(1min);
  EXPECT_EQ(park.pay(booking)->paid_at(), paid.paid_at());
  EXPECT_EQ(code_of(park.pay(booking, "another receipt")), "already_paid");
  EXPECT_EQ(code_of(park.call(CarPark::about<Cancel>(booking.id()))), "booking_arrived");
}

TEST(Bookings, ClosingOrShrinkingKeepsWhatWasPromised) {
  CarPark park{3};
  park.book("A1").value();
  park.book("A2").value();
  park.set_up(1, /*open=*/false);
  EXPECT_THAT(park.counts(), ElementsAre(2, 0, 0));
  park.set_up(5);
  EXPECT_EQ(code_of(park.book("A3")), "lot_closed");
  EXPECT_EQ(park.ask("A3"), "lot_closed");
  EXPECT_EQ(park.ask("A1"), "booked");
}

TEST(Bookings, HistoryIsNewestFirstAcrossLotsAndKeepsRefusals) {
  CarPark park{1};
  park.book("A1").value();
  EXPECT_FALSE(park.book("A2"));
  park.id = "another";
  park.set_up(1);
  park.book("A3").value();
  park.id = "lot";
  park.report(CAR_IN, "A1");

  std::vector<std::string> lines;
  for (const Booking& one : park.history("driver", /*page_size=*/2)) {
    lines.push_back(one.id() + " " + Booking::Status_Name(one.status()) + one.reason());
  }
  EXPECT_THAT(lines, ElementsAre("another.1 CREATED", "lot.2 REFUSEDlot_full", "lot.1 ARRIVED"));
}

TEST(Bookings, HoldsThatComeDueTogetherLetARequestIn) {
  constexpr uint32_t kHolds = 3000;
  CarPark park{kHolds};
  for (uint32_t at = 0; at < kHolds; ++at) {
    Book book;
    book.set_user(std::to_string(at % 1000));
    book.set_plate(std::to_string(at));
    park.harness.start<ParkingLot>(park.id, book);
  }
  park.harness.settle();
  park.harness.clock().advance(1h);
  park.harness.restart();
  park.harness.machine().node().tick();

  const uint32_t held_when_asked = park.counts().front();
  EXPECT_GT(held_when_asked, 0);
  EXPECT_LT(held_when_asked, kHolds);
  EXPECT_THAT(park.counts(), ElementsAre(0, 0, kHolds));
  EXPECT_EQ(park.log().size(), 1 + 2 * kHolds);
}

}  // namespace
}  // namespace odeon::parking

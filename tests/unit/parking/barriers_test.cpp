#include "tests/unit/parking/car_park.h"

namespace odeon::parking {
namespace {

using testing::ElementsAre;

TEST(Barriers, ACarWithNoBookingCountsEvenInAFullLot) {
  CarPark park{1};
  park.book("A1").value();
  park.report(CAR_IN, "B2");
  EXPECT_THAT(park.counts(), ElementsAre(1, 1, 0));
  EXPECT_EQ(park.log().back().detail(), "no_booking");
  park.report(CAR_OUT, "B2");
  EXPECT_THAT(park.counts(), ElementsAre(1, 0, 0));
}

TEST(Barriers, ARepeatedIdChangesNothingForThirtyDays) {
  CarPark park{5};
  park.report(CAR_IN, "", {}, "same");
  park.harness.advance(30 * 24h - 1s);
  park.harness.restart();
  park.report(CAR_IN, "", {}, "same");
  EXPECT_THAT(park.counts(), ElementsAre(0, 1, 4));
  EXPECT_EQ(park.log().size(), 2);
  park.harness.advance(1s);
  park.report(CAR_IN, "", {}, "same");
  EXPECT_THAT(park.counts(), ElementsAre(0, 2, 3));
}

TEST(Barriers, ASecondEntryOfACarInsideTakesNoSecondSpace) {
  CarPark park{5};
  park.report(CAR_IN, "A1");
  park.report(CAR_IN, "A1");
  EXPECT_THAT(park.counts(), ElementsAre(0, 1, 4));
  EXPECT_EQ(park.log().back().detail(), "already_inside");
}

TEST(Barriers, AnExitWithNoEntryFreesOnlyTheSpaceOfAnUnreadCar) {
  CarPark park{5};
  park.report(CAR_IN, "A1");
  park.report(CAR_OUT, "B2");
  EXPECT_THAT(park.counts(), ElementsAre(0, 1, 4));
  park.report(CAR_IN, "");
  park.report(CAR_IN, "");
  park.report(CAR_OUT, "C3");
  park.report(CAR_OUT, "C3");
  EXPECT_THAT(park.counts(), ElementsAre(0, 2, 3));
  EXPECT_EQ(park.log().back().detail(), "already_left");
}

TEST(Barriers, ACarThatLeftUnreadCountsWhenItComesBack) {
  CarPark park{5};
  park.report(CAR_IN, "A1");
  park.report(CAR_OUT, "");
  park.report(CAR_OUT, "");
  EXPECT_THAT(park.counts(), ElementsAre(0, 0, 5));
  park.report(CAR_IN, "A1");
  EXPECT_THAT(park.counts(), ElementsAre(0, 1, 4));
}

TEST(Barriers, AnExitBeforeItsEntryEndsAsIfTheyHadComeInOrder) {
  CarPark park{5};
  park.report(CAR_IN, "");
  const Booking booking = park.book("A1").value();
  park.report(CAR_OUT, "A1", 20min);
  park.report(CAR_IN, "A1", 10min);
  EXPECT_THAT(park.counts(), ElementsAre(0, 1, 4));
  EXPECT_EQ(park.current(booking).status(), Booking::COMPLETED);
  park.report(CAR_IN, "A1", 10min);
  EXPECT_THAT(park.counts(), ElementsAre(0, 1, 4));
}

TEST(Barriers, ALateExitLeavesALaterVisitAlone) {
  CarPark park{5};
  park.report(CAR_IN, "A1", 10min);
  park.report(CAR_IN, "A1", 30min);
  park.report(CAR_OUT, "A1", 20min);
  EXPECT_THAT(park.counts(), ElementsAre(0, 1, 4));
  EXPECT_EQ(park.log().back().detail(), "late");
}

TEST(Barriers, ACameraWithAWrongClockDoesNotKeepACarInside) {
  CarPark park{5};
  park.report(CAR_IN, "A1", std::chrono::years{120});
  park.report(CAR_OUT, "A1", std::chrono::years{60});
  EXPECT_THAT(park.counts(), ElementsAre(0, 0, 5));
}

TEST(Barriers, ACarThatComesAfterItsExpiryHasNoBooking) {
  CarPark park{1};
  const Booking booking = park.book("A1").value();
  park.harness.clock().advance(15min);
  park.report(CAR_IN, "A1", /*camera_time=*/Duration{booking.created_at()});
  EXPECT_EQ(park.current(booking).status(), Booking::EXPIRED);
  EXPECT_THAT(park.counts(), ElementsAre(0, 1, 0));
}

TEST(Barriers, ABookingMadeInsideIsForTheNextVisit) {
  CarPark park{5};
  park.report(CAR_IN, "A1");
  const Booking booking = park.book("A1").value();
  park.report(CAR_OUT, "A1");
  EXPECT_EQ(park.current(booking).status(), Booking::CREATED);
  EXPECT_THAT(park.counts(), ElementsAre(1, 0, 4));
}

TEST(EntryRequests, AYesHoldsTheSpaceBriefly) {
  CarPark park{1};
  EXPECT_EQ(park.ask("A1"), "space_free");
  EXPECT_EQ(park.ask("A1"), "space_held");
  EXPECT_EQ(park.ask("B2"), "lot_full");
  EXPECT_EQ(code_of(park.book("B2")), "lot_full");
  park.harness.advance(1min);
  EXPECT_EQ(park.ask(""), "space_free");
  EXPECT_EQ(park.ask(""), "lot_full");
  park.report(CAR_IN, "");
  EXPECT_THAT(park.counts(), ElementsAre(0, 1, 0));
}

TEST(EntryRequests, ABookedCarKeepsItsSpaceWhileTheBarrierRises) {
  CarPark park{1};
  const Booking booking = park.book("A1").value();
  park.harness.advance(15min - 1s);
  EXPECT_EQ(park.ask("A1"), "booked");
  park.harness.advance(5s);
  EXPECT_EQ(park.current(booking).status(), Booking::EXPIRED);
  EXPECT_EQ(code_of(park.book("B2")), "lot_full");
  park.report(CAR_IN, "A1");
  EXPECT_THAT(park.counts(), ElementsAre(0, 1, 0));
}

TEST(Corrections, AreAuditedAndNeverLeadBelowZero) {
  CarPark park{5};
  const Booking booking = park.book("A1").value();
  for (const char* plate : {"A1", "B2", "C3"}) park.report(CAR_IN, plate);
  park.correct(1);
  EXPECT_EQ(park.log().back().detail(), "was 3: counted");
  park.correct(1, {"A1"});
  EXPECT_EQ(park.current(booking).status(), Booking::COMPLETED);
  park.report(CAR_OUT, "B2");
  park.report(CAR_OUT, "C3");
  EXPECT_THAT(park.counts(), ElementsAre(0, 0, 5));
}

TEST(Corrections, AnEmptyLotListsNoCars) {
  CarPark park{500};
  for (int at = 0; at < 250; ++at) park.report(CAR_IN, std::to_string(at));
  park.correct(0);
  park.harness.advance(1s);
  EXPECT_EQ(park.call(ListCars{})->items_size(), 0);
}

}  // namespace
}  // namespace odeon::parking

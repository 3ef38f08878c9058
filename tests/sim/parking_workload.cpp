// Bookings, expiries and barrier events on one small lot. Afterwards its log must agree with a
// model, and with all that clients were told, its drivers' histories and the map.

#include "actors/parking/driver.h"
#include "actors/parking/map/atlas.h"
#include "actors/parking/map/cell.h"
#include "tests/sim/workload.h"
#include "tests/support/lot_model.h"

namespace odeon::sim {
namespace {

using namespace parking;

constexpr Rules kRules{.hold_time = Duration{150}, .pass_time = Duration{40}};
constexpr uint32_t kAll = UINT32_MAX;
constexpr size_t kDrivers = 3;

class Parking : public Workload {
 public:
  Parking() {
    for (int count = 0; !is_in_reach(lot_ = {ParkingLot::kKind, std::to_string(count)});) ++count;
    for (int count = 0; drivers_.size() < kDrivers; ++count) {
      const EntityId driver{Driver::kKind, std::to_string(count)};
      if (is_in_reach(driver)) drivers_.push_back(driver);
    }
    LotPlan& plan = *set_up_.mutable_plan();
    plan.set_capacity(5);
    while (!is_in_reach(cell())) plan.set_lon(plan.lon() + 1);
  }

  void declare(Kinds& kinds) override {
    kinds.add<ParkingLot>(kRules);
    kinds.add<Driver>();
    kinds.add<Cell>(Cell::Describe{append_json});
    kinds.add<Atlas>();
  }

  uint8_t shards() const override { return shards_; }

  void step(SimCluster& cluster, SimNode& node) override {
    Schedule& schedule = cluster.schedule();
    const std::string plate = "A" + std::to_string(schedule.below(8));
    const std::string user{drivers_[schedule.below(kDrivers)].id()};
    const size_t choice = schedule.below(12);
    if (!exists_ || choice == 0) {
      set_up_.mutable_plan()->set_capacity(3 + schedule.below(5));
      write(node, set_up_, [this](const std::string& /*lot*/) { exists_ = true; });
    } else if (choice < 6) {
      Book book;
      book.set_user(user);
      book.set_plate(plate);
      write(node, book,
            [this](const std::string& body) { told_.push_back(decode<Booking>(body)); });
    } else if (choice == 6) {
      Cancel cancel;
      cancel.set_number(schedule.below(40));
      cancel.mutable_asker()->set_is_admin(true);
      write(node, cancel,
            [this](const std::string& body) { told_.push_back(decode<Booking>(body)); });
    } else if (choice == 7) {
      RequestEntry ask;
      ask.set_plate(plate);
      write(node, ask, [](const std::string& /*answer*/) {});
    } else {
      report(schedule, node, choice == 8 ? CAR_IN : CAR_OUT, plate);
    }
  }

  void check(SimCluster& cluster) override {
    call_and_wait(cluster, Call::to(lot_, set_up_, Mode::kWrite));
    std::vector<Booking> bookings;
    for (const EntityId& driver : drivers_) add_history(cluster, driver, bookings);
    for (const Booking& told : told_) {
      const auto is_it = [&](const Booking& kept) {
        return kept.id() == told.id() && kept.plate() == told.plate() &&
               kept.expires_at() == told.expires_at() && kept.cancelled_at() >= told.cancelled_at();
      };
      require(std::any_of(bookings.begin(), bookings.end(), is_it), "{} is lost", to_json(told));
    }

    ListLog list;
    list.set_page_size(kAll);
    list.set_oldest_first(true);
    const auto log = read<LogPage>(cluster, lot_, list).items();
    LotModel model{kRules, bookings};
    const std::string complaint = model.replay({log.begin(), log.end()});
    require(complaint.empty(), "{}", complaint);
    for (const Receipt& receipt : receipts_) {
      const bool disk_is_lost =
          receipt.node != nullptr && receipt.node->info().disk() != receipt.disk;
      require(disk_is_lost || model.has_counted(receipt.event), "event {} is lost", receipt.event);
    }
    check_counts(cluster);
  }

 private:
  // Of an event. With a node, it was pending there.
  struct Receipt {
    std::string event;
    const SimNode* node = nullptr;
    uint64_t disk = 0;
  };

  template <typename Reply>
  static Reply read(SimCluster& cluster, const EntityId& entity, const Message& command) {
    return decode<Reply>(call_and_wait(cluster, Call::to(entity, command, Mode::kRead)));
  }

  bool is_in_reach(const EntityId& entity) const { return entity.shard().value < shards_; }
  EntityId cell() const { return {Cell::kKind, name_of(cell_of(place_of(set_up_.plan())))}; }

  void write(SimNode& node, const Message& command, std::function<void(const std::string&)> done) {
    node.call(Call::to(lot_, command, Mode::kWrite), [done](const Answer& answer) {
      if (answer.body) done(*answer.body);
    });
  }

  void report(Schedule& schedule, SimNode& node, Direction type, const std::string& plate) {
    Report report;
    NewEvent& event = *report.mutable_event();
    event.set_id(std::to_string(schedule.below(300)));
    event.set_type(type);
    if (schedule.chance(85)) event.set_plate(plate);
    if (schedule.chance(50)) event.set_camera_at(static_cast<int64_t>(schedule.below(20)));
    node.call(Call::to(lot_, report, Mode::kWriteOrPend),
              [this, &node, id = event.id()](const Answer& answer) {
                if (!answer.body) return;
                receipts_.push_back({id, answer.pending ? &node : nullptr, node.info().disk()});
              });
  }

  static void add_history(SimCluster& cluster, const EntityId& driver,
                          std::vector<Booking>& bookings) {
    GetHistory history;
    history.set_page_size(kAll);
    GetNotifications notifications;
    notifications.set_page_size(kAll);
    std::multiset<std::string> expired;
    std::multiset<std::string> told;
    const auto page = read<BookingPage>(cluster, driver, history);
    for (const Booking& booking : page.items()) {
      bookings.push_back(booking);
      if (booking.status() == Booking::EXPIRED) expired.insert(booking.id());
    }
    const auto sent = read<NotificationPage>(cluster, driver, notifications);
    for (const Notification& one : sent.items()) {
      if (one.type() == "booking_expired") told.insert(one.data().id());
    }
    require(told == expired, "{} holds expired, and their driver was told of {}", expired.size(),
            told.size());
  }

  void check_counts(SimCluster& cluster) const {
    cluster.schedule().run_for(std::chrono::seconds{1});
    const auto lot = read<Lot>(cluster, lot_, GetLot{});
    require(lot.held() == 0, "{} holds never ended", lot.held());
    FindNearest find;
    find.set_limit(kAll);
    find.set_within_meters(kAnyDistance);
    const std::string shown = read<Found>(cluster, cell(), find).texts();
    require(shown == to_json(lot), "the map shows {} for {}", shown, to_json(lot));
  }

  // The atlas has no other name to go by.
  uint8_t shards_ = std::max(2, EntityId{Atlas::kKind, Atlas::kOnly}.shard().value + 1);
  EntityId lot_;
  std::vector<EntityId> drivers_;
  SetUp set_up_;
  bool exists_ = false;
  std::vector<Booking> told_;
  std::vector<Receipt> receipts_;
};

const Registration<Parking> kRegistration{"parking"};

}  // namespace
}  // namespace odeon::sim

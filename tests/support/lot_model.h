// A lot as docs/parking.md tells it, in plain sets. It replays a lot's log, which is the order in
// which the lot decided things, and says where the lot has decided or counted otherwise.
#pragma once

#include <map>
#include <set>

#include "actors/parking/lot.h"
#include "actors/service/json_writer.h"

namespace odeon::parking {

class LotModel {
 public:
  // `bookings` are all that the lot's drivers have in their histories.
  LotModel(Rules rules, const std::vector<Booking>& bookings) : rules_{rules} {
    for (const Booking& booking : bookings) bookings_[booking.id()] = booking;
  }

  // The first thing that is wrong with the log or the bookings, if any is.
  std::string replay(const std::vector<LogEntry>& log) {
    for (const LogEntry& entry : log) {
      take(entry);
      if (!complaint_.empty()) return complaint_ + ": " + to_json(entry);
    }
    for (const auto& [id, booking] : bookings_) {
      const auto status = statuses_.find(id);
      if (booking.id() != id || status == statuses_.end() || status->second != booking.status()) {
        return "a history is wrong about " + id;
      }
    }
    return {};
  }

  bool has_counted(const std::string& event_id) const { return event_ids_.contains(event_id); }

 private:
  void take(const LogEntry& entry) {
    expect(entry.seq() == ++seq_, "the log has a gap");
    decide(entry);
    std::set<std::string> held = passes_;
    for (const auto& [plate, hold] : holds_) held.insert(plate);
    held_ = held.size() + unread_passes_;
    expect(entry.held() == held_, "the held spaces are miscounted");
    expect(entry.occupied() == occupied_, "the occupied spaces are miscounted");
  }

  struct Promise {
    std::string id;
    std::string user;
    int64_t ends_at = 0;
  };

  struct LastEvent {
    LogEntry entry;
    bool awaits_entry = false;
    bool freed = false;
    std::string booking;
  };

  void expect(bool holds, const char* otherwise) {
    if (!holds && complaint_.empty()) complaint_ = otherwise;
  }

  void decide(const LogEntry& entry) {
    const std::string& type = entry.type();
    const std::string& plate = entry.plate();
    if (holds_.contains(plate) && type != "struck_off") {
      const bool is_due = holds_[plate].ends_at <= entry.logged_at();
      expect(is_due == (type == "expired"), "a hold ended early, or was used late");
    }
    if (type == "set_up") {
      capacity_ = entry.capacity();
      open_ = entry.detail().ends_with("open");
    } else if (type == "booked" || type == "refused") {
      book(entry);
    } else if (type == "cancelled" || type == "expired") {
      expect(holds_[plate].id == entry.booking_id(), "a booking ended twice");
      end(holds_, plate, type == "expired" ? Booking::EXPIRED : Booking::CANCELLED);
    } else if (type == "paid") {
      Booking::Status& status = statuses_[entry.booking_id()];
      expect(status <= Booking::COMPLETED, "a booking was paid after its end");
      status = std::max(status, Booking::PAID);
    } else if (type == "entry_allowed" || type == "entry_refused") {
      answer(plate, type == "entry_allowed");
    } else if (type == "pass_expired") {
      expect(plate.empty() ? unread_passes_-- > 0 : passes_.erase(plate) > 0, "a pass ended twice");
    } else if (type == "car_in" || type == "car_out") {
      expect(event_ids_.insert(entry.event_id()).second, "an event counted twice");
      plate.empty() ? count_unread(type == "car_in") : count(entry);
    } else if (type == "corrected") {
      occupied_ = entry.occupied();
    } else if (type == "struck_off") {
      expect(inside_.erase(plate) > 0, "a car that was not inside was struck off");
      end(parked_, plate, Booking::COMPLETED);
    }
  }

  bool has_room() const { return held_ + occupied_ < capacity_; }

  void end(std::map<std::string, Promise>& from, const std::string& plate, Booking::Status status) {
    if (const auto ended = from.extract(plate)) statuses_[ended.mapped().id] = status;
  }

  void book(const LogEntry& entry) {
    const std::string& plate = entry.plate();
    size_t users = 0;
    for (const auto* open : {&holds_, &parked_}) {
      for (const auto& [other, promise] : *open) users += promise.user == entry.by() ? 1 : 0;
    }
    std::string refusal;
    if (!has_room() && !passes_.contains(plate)) refusal = "lot_full";
    if (users >= rules_.bookings_per_user) refusal = "too_many_bookings";
    if (holds_.contains(plate) || parked_.contains(plate)) refusal = "plate_busy";
    if (!open_) refusal = "lot_closed";
    expect(entry.detail() == refusal, "a booking got the wrong answer");
    statuses_[entry.booking_id()] = refusal.empty() ? Booking::CREATED : Booking::REFUSED;
    const int64_t expiry = bookings_[entry.booking_id()].expires_at();
    if (!refusal.empty()) return;
    holds_[plate] = {entry.booking_id(), entry.by(), expiry};
  }

  void answer(const std::string& plate, bool allowed) {
    const bool is_held = holds_.contains(plate) || passes_.contains(plate);
    const bool is_parked = parked_.contains(plate) && inside_.size() <= occupied_;
    expect(allowed == (is_held || is_parked || (open_ && has_room())), "the barrier was misled");
    if (allowed && plate.empty()) ++unread_passes_;
    if (allowed && !plate.empty() && !is_parked) passes_.insert(plate);
  }

  void count_unread(bool is_entry) {
    if (is_entry) ++occupied_;
    if (is_entry && unread_passes_ > 0) --unread_passes_;
    if (!is_entry && occupied_ > 0) --occupied_;
  }

  void count(const LogEntry& event) {
    const std::string& plate = event.plate();
    LastEvent& last = last_[plate];
    const bool is_entry = event.type() == "car_in";
    if (event.has_camera_at() && event.camera_at() < last.entry.camera_at()) {
      if (!is_entry || !std::exchange(last.awaits_entry, false)) return;
      occupied_ += last.freed ? 1 : 0;
      if (event.booking_id() == last.booking) end(holds_, plate, Booking::COMPLETED);
    } else if (is_entry) {
      if (inside_.size() > occupied_ || !inside_.contains(plate)) ++occupied_;
      inside_.insert(plate);
      passes_.erase(plate);
      if (holds_.contains(plate)) parked_[plate] = holds_[plate];
      end(holds_, plate, Booking::ARRIVED);
      last = {event};
    } else if (inside_.erase(plate) > 0) {
      count_unread(/*is_entry=*/false);
      end(parked_, plate, Booking::COMPLETED);
      last = {event};
    } else if (last.entry.type() == "car_out" &&
               event.logged_at() - last.entry.logged_at() < 300'000) {
      if (event.has_camera_at()) last.entry.set_camera_at(event.camera_at());
    } else {
      last = {event, /*awaits_entry=*/true, occupied_ > inside_.size(), event.booking_id()};
      occupied_ -= last.freed ? 1 : 0;
    }
  }

  Rules rules_;
  std::map<std::string, Booking> bookings_;
  std::map<std::string, Booking::Status> statuses_;
  std::set<std::string> event_ids_;
  std::string complaint_;
  uint64_t seq_ = 0;
  size_t capacity_ = 0;
  bool open_ = true;
  size_t held_ = 0;
  size_t occupied_ = 0;
  size_t unread_passes_ = 0;
  std::map<std::string, Promise> holds_;
  std::map<std::string, Promise> parked_;
  std::set<std::string> passes_;
  std::set<std::string> inside_;
  std::map<std::string, LastEvent> last_;
};

}  // namespace odeon::parking

#include "actors/parking/demo.h"

#include "actors/parking/lot.h"

namespace odeon::parking {
namespace {

struct Sample {
  const char* id;
  const char* name;
  double lat;
  double lon;
  uint32_t capacity;
  uint32_t occupied;
};

constexpr Sample kSamples[] = {
    {"msk-theatre", "Москва, Театральная", 55.7590, 37.6190, 120, 87},
    {"msk-arbat", "Москва, Арбат", 55.7510, 37.5950, 40, 38},
    {"msk-ponds", "Москва, Чистые пруды", 55.7625, 37.6440, 2, 0},
    {"msk-station", "Москва, Три вокзала", 55.7760, 37.6560, 450, 301},
    {"msk-park", "Москва, Крымский Вал", 55.7320, 37.6050, 200, 200},
    {"msk-city", "Москва, Пресня", 55.7500, 37.5400, 900, 512},
    {"msk-taganka", "Москва, Таганка", 55.7410, 37.6540, 75, 20},
    {"msk-tverskaya", "Москва, Тверская", 55.7700, 37.5960, 60, 41},
    {"spb-nevsky", "Санкт-Петербург, Невский", 59.9340, 30.3350, 80, 66},
    {"spb-island", "Санкт-Петербург, Васильевский", 59.9430, 30.2800, 150, 48},
    {"spb-petrograd", "Санкт-Петербург, Петроградская", 59.9660, 30.3110, 35, 33},
    {"spb-station", "Санкт-Петербург, Лиговский", 59.9270, 30.3600, 300, 175},
    {"vvo-harbour", "Владивосток, Морской вокзал", 43.1120, 131.8830, 110, 72},
    {"vvo-hill", "Владивосток, Орлиное гнездо", 43.1230, 131.8990, 25, 9},
    {"vvo-island", "Владивосток, Русский остров", 43.0260, 131.8920, 400, 130},
};

}  // namespace

std::vector<Call> demo_lots() {
  std::vector<Call> calls;
  for (const Sample& sample : kSamples) {
    SetUp set_up;
    set_up.set_by("odeon");
    LotPlan& plan = *set_up.mutable_plan();
    plan.set_name(sample.name);
    plan.set_lat(sample.lat);
    plan.set_lon(sample.lon);
    plan.set_capacity(sample.capacity);
    calls.push_back(Call::to({ParkingLot::kKind, sample.id}, set_up, Mode::kWrite));

    Correct count;
    count.set_by("odeon");
    count.set_occupied(sample.occupied);
    count.set_reason("the first count");
    calls.push_back(Call::to({ParkingLot::kKind, sample.id}, count, Mode::kWrite));
  }
  return calls;
}

}  // namespace odeon::parking

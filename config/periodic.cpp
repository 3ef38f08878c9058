#include "config/periodic.h"

#include <pthread.h>

#include <condition_variable>

namespace odeon {

std::jthread every(Duration pause, const char* name,
                   std::function<void(const std::stop_token&)> chore) {
  return std::jthread{[pause, name, chore = std::move(chore)](const std::stop_token& stop) {
    pthread_setname_np(pthread_self(), name);
    std::mutex mutex;
    std::unique_lock lock{mutex};
    std::condition_variable_any never;
    while (!never.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) chore(stop);
  }};
}

}  // namespace odeon

#include "actors/bridge/warden_follower.h"

#include "actors/bridge/warden.h"
#include "config/log.h"
#include "storage/data_directory.h"

namespace odeon::bridge {
namespace {

using namespace std::chrono_literals;

constexpr const char* kCopyFile = "DECREES";
// In case word of a decree was lost.
constexpr Duration kPollPeriod = 5s;
constexpr Duration kPauseAfterRefusal = 100ms;
constexpr Duration kStopCheckPeriod = 20ms;

}  // namespace

void WardenFollower::declare(Kinds& kinds) { kinds.add<Warden>(); }

WardenFollower::WardenFollower(Authority& authority, std::filesystem::path data_directory)
    : authority_{authority}, data_directory_{std::move(data_directory)} {
  Decrees copy;
  if (!copy.ParseFromString(storage::DataDirectory{data_directory_}.read(kCopyFile).value_or(""))) {
    throw config::Error{fmt::format("{} is damaged: delete it, and the node makes it again",
                                    (data_directory_ / kCopyFile).string())};
  }
  authority_.obey(copy);
}

void WardenFollower::start(Backstage& backstage) {
  backstage.watch({Warden::kKind, Warden::kId}, [this] {
    const std::lock_guard lock{mutex_};
    is_stirred_ = true;
    changed_.notify_all();
  });
  thread_ = std::thread{[this, &backstage] { follow(backstage); }};
  std::unique_lock lock{mutex_};
  if (!changed_.wait_for(lock, kPatience, [this] { return has_caught_up(); })) {
    log::warn("the list of revoked tokens cannot be reached, so this node starts with its copy");
  }
}

void WardenFollower::stop() {
  {
    const std::lock_guard lock{mutex_};
    is_stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void WardenFollower::follow(Backstage& backstage) {
  while (!is_stopping_) {
    const auto outcome = catch_up(backstage);
    // During an upgrade the warden's owner may not know of wardens yet. That must hold no node
    // back.
    const bool is_current = outcome || outcome.error().status() == FAULT;
    if (is_current && !outcome)
      log::warn("the node that owns the list of revoked tokens cannot read it");
    std::unique_lock lock{mutex_};
    if (is_current && !has_caught_up_.exchange(true)) changed_.notify_all();
    changed_.wait_for(lock, is_current ? kPollPeriod : kPauseAfterRefusal,
                      [this] { return is_stirred_ || is_stopping_; });
    is_stirred_ = false;
  }
}

Result<void> WardenFollower::catch_up(Backstage& backstage) {
  Decrees news;
  for (bool has_more = true; has_more;) {
    ReadDecrees read;
    read.set_after(decrees_read_ + news.items_size());
    const auto body = ask(backstage, read, Mode::kRead);
    if (!body) return Refused{body.error()};
    news.MergeFrom(decode<Decrees>(*body));
    has_more = decrees_read_ + news.items_size() < news.count();
  }
  authority_.obey(news);
  // It has fewer than were read if a cluster was recovered from an older replica.
  decrees_read_ = news.count() < decrees_read_ ? 0 : news.count();
  if (!news.items().empty()) save();
  const auto bequest = authority_.due_bequest();
  if (!bequest) return {};
  return ask(backstage, *bequest, Mode::kWrite).map([](const std::string& /*nothing*/) {});
}

Result<std::string> WardenFollower::ask(Backstage& backstage, const Message& command, Mode mode) {
  auto coming = backstage.call(Call::to({Warden::kKind, Warden::kId}, command, mode));
  while (coming.wait_for(kStopCheckPeriod) != std::future_status::ready) {
    if (is_stopping_) return unavailable();
  }
  return coming.get().body;
}

void WardenFollower::save() {
  try {
    storage::DataDirectory{data_directory_}.write(kCopyFile,
                                                  authority_.decrees().SerializeAsString());
  } catch (const std::runtime_error& error) {
    log::error("the copy of the list of revoked tokens cannot be saved: {}", error.what());
  }
}

}  // namespace odeon::bridge

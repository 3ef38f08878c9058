#include "actors/judge/submissions/courier.h"

#include <fmt/core.h>

#include <thread>

#include "actors/judge/sandbox/fd.h"

namespace odeon::judge {
namespace {

constexpr Duration kPatience = std::chrono::seconds{30};
constexpr Duration kPause{100};

}  // namespace

std::string Courier::persist(const Call& call) {
  for (const Instant deadline = instant_now() + kPatience;; std::this_thread::sleep_for(kPause)) {
    Answer answer = backstage_.call(call).get();
    if (answer.body) return std::move(*answer.body);
    const Status status = answer.body.error().status();
    const bool may_pass = status == UNAVAILABLE || status == OUTCOME_UNKNOWN;
    if (!may_pass || is_hurried_ || instant_now() > deadline) {
      throw Fault{fmt::format("{} was refused: {}", call.command, answer.body.error().detail())};
    }
  }
}

std::string Courier::fetch(const Blob& blob) {
  std::string value;
  value.reserve(blob.size());
  for (const std::string& name : blob.chunks()) value += *chunk(name);
  return value;
}

std::shared_ptr<const std::string> Courier::chunk(const std::string& name) {
  std::unique_lock lock{mutex_};
  if (const auto place = places_.find(name); place != places_.end()) {
    cache_.splice(cache_.begin(), cache_, place->second);
    return place->second->second;
  }
  lock.unlock();
  ChunkContent read = ask<Chunk>(name, ReadChunk{}, Mode::kRead);
  auto content = std::make_shared<const std::string>(std::move(*read.mutable_content()));

  lock.lock();
  if (places_.contains(name)) return content;
  places_[name] = cache_.emplace(cache_.begin(), name, content);
  for (cached_bytes_ += content->size(); cached_bytes_ > cache_bytes_; cache_.pop_back()) {
    cached_bytes_ -= cache_.back().second->size();
    places_.erase(cache_.back().first);
  }
  return content;
}

}  // namespace odeon::judge

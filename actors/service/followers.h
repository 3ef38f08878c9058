// For an entity whose streams only the users on a list may follow.
//
// It names listed_followers() as the owner in each StreamPage, and the bridge then asks it about
// every subscriber but an admin, with CheckFollower. When someone loses access, it raises the
// version and publishes followers_changed() on each stream, and the bridge asks about all again.
#pragma once

#include "actors/service/followers.pb.h"
#include "runtime/turn.h"

namespace odeon {

// No user's id starts with this, as it is not UTF-8.
constexpr char kListedFollowersMark = '\xFF';
// No subscriber gets an event of this type.
constexpr std::string_view kFollowersChanged = "followers changed";

inline std::string listed_followers(uint64_t version) {
  return kListedFollowersMark + std::to_string(version);
}

inline Event followers_changed(std::string_view stream) {
  return make_event(stream, 0, kFollowersChanged, Nothing{});
}

}  // namespace odeon

#pragma once

#include <google/protobuf/message.h>

#include <string>
#include <string_view>

#include "storage/store.h"

namespace odeon {

using Message = google::protobuf::Message;

// For bytes that Odeon wrote itself, which only damage can make unreadable.
inline void decode_into(Message& message, std::string_view bytes) {
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw storage::Corruption{"unreadable " + message.GetTypeName()};
  }
}

template <typename M>
M decode(std::string_view bytes) {
  M message;
  decode_into(message, bytes);
  return message;
}

// A command is known by the name of its type, in stored timers and messages too.
inline const std::string& command_name(const Message& command) {
  return command.GetDescriptor()->name();
}

}  // namespace odeon

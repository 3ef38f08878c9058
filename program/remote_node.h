#pragma once

#include "actors/service/command.h"
#include "program/setup.h"

namespace odeon::program {

struct Remote {
  std::string url;    // If empty, where the settings say that the node listens.
  std::string token;  // If empty, short-lived ones for an admin are signed with the secret.
  std::string authority;  // A PEM file. If empty, the system's authorities are trusted.
};

std::unique_ptr<RemoteNode> connect(const Setup& setup, const Remote& remote);

}  // namespace odeon::program

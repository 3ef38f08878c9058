#pragma once

#include "actors/service/command.h"
#include "program/setup.h"

namespace odeon::program {

struct Remote {
  std::string url;        // If empty, where the settings say that the node listens.
  std::string token;      // If empty, short-lived ones for an admin are signed with the secret.
  std::string authority;  // A PEM file. If empty, the system's authorities are trusted.
};

std::unique_ptr<RemoteNode> connect(const Setup& setup, const Remote& remote);

// The value of --url, checked and with no slash at its end; or else where this node listens.
std::string server_url(const Setup& setup, const std::string& given);

}  // namespace odeon::program

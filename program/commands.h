// The subcommands. Each throws a std::runtime_error whose text is for the operator.
#pragma once

#include "program/setup.h"

namespace odeon::program {

// Those of the services, whether or not they run, and the node's own.
Kinds all_kinds(const Services& services);

// Returns after SIGTERM or SIGINT.
void serve(const Setup& setup, const Services& services);

// Prints what it finds. False if there is a fault. With no services named, it examines for all.
bool examine_machine(const Setup& setup, const Services& services);

struct TokenWish {
  std::string user;
  std::string name;
  std::vector<std::string> roles;
  std::string life = "30d";

  // For a sign-in link for each person in a file, in place of one token.
  std::string roster;
  std::string encoding;
  std::string url;
  std::string contest;
};

void print_token(const Setup& setup, const TokenWish& wish);
void print_links(const Setup& setup, const TokenWish& wish);

// `backup` and `restore`. They read `sources` when they run.
std::vector<Command> backup_commands(const Sources& sources, const Services& services);

}  // namespace odeon::program

// What a token says, once its signature has been checked, whoever signed it.
#pragma once

#include <boost/json/object.hpp>

#include "actors/service/access.h"

namespace odeon::bridge {

Refused bad_token(std::string_view cause);

// How one issuer's claims are read.
struct Reading {
  std::string_view roles_pointer = "/roles";  // A JSON pointer.
  Duration early{};                           // How long before its nbf a token is taken.
};

Result<Identity> identity_of(const boost::json::value& claims, Time now, Reading reading = {});
std::optional<Time> time_claim(const boost::json::value& claims, std::string_view name);

// The member of that name, if `object` is one and has it as text.
std::optional<std::string_view> text_member(const boost::json::value& object,
                                            std::string_view name);

}  // namespace odeon::bridge

// A viewer or a poster, apart from its socket.
#pragma once

#include <string>
#include <string_view>

#include "load/schedule.h"

namespace odeon::load {

class Client {
 public:
  virtual ~Client() = default;

  // Takes the whole messages at the front of `bytes`, which arrived at `now`, and returns their
  // size. Appends any answer to `output`. Throws `Failure`.
  virtual size_t consume(std::string_view bytes, Time now, std::string& output) = 0;

  // Whether the server has answered the greeting.
  virtual bool greeted() const = 0;
};

}  // namespace odeon::load

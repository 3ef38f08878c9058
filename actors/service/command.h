// A subcommand of `odeon` that a service adds, such as `odeon lots import`.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace odeon {

// The running node that a command talks to, as named by --url and --token.
class RemoteNode {
 public:
  struct Reply {
    bool ok() const { return status / 100 == 2; }

    int status = 0;
    std::string body;
    std::string detail;  // Of a problem.
  };

  virtual ~RemoteNode() = default;

  // Tries again for a while after a 429, a 503 or a 504. A write gets an idempotency key, so that
  // is safe. Throws if the node cannot be reached or refuses the token. Safe from any thread.
  virtual Reply request(std::string_view method, std::string_view path, std::string body = {}) = 0;
};

struct Invocation {
  std::vector<std::string> arguments;
  std::map<std::string, std::string> options;  // Those given, by their flag. A switch is "".
  RemoteNode* node = nullptr;                  // If the command needs one.
};

struct Command {
  struct Option {
    std::string flag;        // As in "--name".
    std::string value_name;  // Empty for a switch.
    std::string help;
  };

  struct Arguments {
    std::string name;
    int least = 1;
    int most = 1;  // -1 for any number.
  };

  std::string name;  // One word or two.
  std::string help;
  Arguments arguments;
  std::vector<Option> options;
  bool needs_node = true;
  // Returns the exit status. The text of a std::runtime_error is shown, and the status is 1.
  std::function<int(const Invocation&)> run;
};

}  // namespace odeon

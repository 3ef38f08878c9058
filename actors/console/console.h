// The admin console: an actor on each node that runs operators' commands, one at a time. Others add
// the commands, and it knows none of them.
#pragma once

#include <map>

#include "actors/console/console.pb.h"
#include "actors/service/api.h"
#include "runtime/runtime.h"

namespace odeon::console {

// What a command has to say: rows, which are shown as a table, and a sentence.
struct Output {
  std::vector<std::string> rows;  // Each a JSON object.
  std::string note;
};

class Console {
 public:
  static constexpr std::string_view kKind = "console";

  using Words = std::vector<std::string>;
  using Run = std::function<Result<Output>(const Words& arguments)>;

  struct Document {
    std::string summary;
    Shape shape;
    std::function<std::string()> read;
  };

  Console();

  // `usage` is a name and then its arguments, as in "recover [force]". `run` may block.
  void add(const std::string& usage, std::string meaning, Run run);
  // A GET route for admins, which answers with the JSON that `read` returns.
  void add_document(const std::string& path, Document document);

  // Once all is added: declares the routes, and starts the actor, which stops with the runtime.
  void open(Api& api, runtime::Runtime& runtime);

 private:
  struct Entry {
    std::string usage;
    std::string meaning;
    size_t least = 0;
    size_t most = 0;
    Run run;
  };

  Result<std::string> take(const Call& call) const;
  Result<std::string> run(const RunCommand& request) const;

  std::map<std::string, Entry> commands_;
  std::map<std::string, Document> documents_;
};

}  // namespace odeon::console

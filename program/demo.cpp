#include "program/demo.h"

#include <fmt/core.h>

#include "config/text.h"

namespace odeon::program {
namespace {

// Lists the services whose sample data is in.
constexpr const char* kDemoFile = "DEMO";

}  // namespace

void claim_for_demo(const storage::DataDirectory& directory) {
  if (directory.read(kDemoFile)) return;
  if (exists(directory.database())) {
    throw config::Error{fmt::format("{} holds data that is not a demo's: give --demo a new folder",
                                    directory.path().string())};
  }
  directory.write(kDemoFile, "");
}

void fill_demo(const storage::DataDirectory& directory, const Service& service,
               Backstage& backstage) {
  const std::string record = directory.read(kDemoFile).value();
  const auto filled = split(record, '\n');
  if (std::find(filled.begin(), filled.end(), service.name()) != filled.end()) return;

  size_t count = 0;
  for (Call& call : service.demo_data()) {
    // A start that was cut short is then safe to repeat. No client's key starts with a zero.
    call.retry_key = fmt::format("{}demo {}", '\0', ++count);
    const Answer answer = backstage.call(std::move(call)).get();
    if (!answer.body) {
      throw config::Error{"the sample data was refused: " + answer.body.error().detail()};
    }
  }
  directory.write(kDemoFile, fmt::format("{}{}\n", record, service.name()));
}

std::string admin_link(const std::string& url, const bridge::Tokens& tokens) {
  const Identity admin{"admin", "Admin", {std::string{kAdmin}}, time_now() + std::chrono::days{7}};
  return fmt::format("{}/#token={}", url, tokens.sign(admin));
}

}  // namespace odeon::program

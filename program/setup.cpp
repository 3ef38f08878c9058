#include "program/setup.h"

#include <fmt/format.h>
#include <sched.h>

#include "actors/bridge/tokens.h"
#include "actors/service/secrets.h"
#include "config/log.h"
#include "config/text.h"

namespace odeon::program {
namespace {

using storage::kSecretFile;

constexpr const char* kSecretVariable = "ODEON_AUTH_SECRET";
constexpr const char* kOldSecretVariable = "ODEON_OLD_AUTH_SECRET";

size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void check_length(const std::string& secret, const std::string& source) {
  if (secret.size() >= bridge::Tokens::kMinSecretBytes) return;
  throw config::Error{fmt::format("{} must hold at least {} bytes, and has {}", source,
                                  bridge::Tokens::kMinSecretBytes, secret.size())};
}

std::optional<std::string> find_secret(const storage::DataDirectory& directory) {
  const char* variable = std::getenv(kSecretVariable);  // NOLINT(concurrency-mt-unsafe)
  auto secret = variable != nullptr ? variable : directory.read(kSecretFile);
  if (secret && variable == nullptr) secret = std::string{trim(*secret)};
  if (secret) {
    check_length(*secret,
                 variable != nullptr ? kSecretVariable : (directory.path() / kSecretFile).string());
  }
  return secret;
}

}  // namespace

Setup::Setup(const Sources& sources, const Services& all_services)
    : demo{sources.demo}, threads{usable_cores()} {
  std::vector<std::string> known;
  std::string log_level = "info";
  config::Settings settings;
  settings.list("services", services);
  settings.text("data", data);
  settings.count("threads", threads, {1, 256});
  settings.text("log.level", log_level);
  settings.size("memory.entities", limits.entity_bytes, {64 * kKiB});
  settings.size("memory.cache", store.cache_bytes, {kMiB});
  bridge.bind(settings);
  cluster.bind(settings);
  for (const auto& service : all_services) {
    known.emplace_back(service->name());
    service->bind(settings);
  }

  if (demo) {
    services = known;
    data = "./demo-data";
    bridge.guests = true;
  }
  if (!sources.file.empty()) settings.load(sources.file);
  for (const auto& [key, value] : sources.flags) settings.set(key, value);
  for (const std::string& assignment : sources.assignments) settings.assign(assignment);

  bridge.finish();
  cluster.finish();
  if (!log::set_level(log_level)) {
    throw config::Error{
        fmt::format("log.level must be debug, info, warn or error, not '{}'", log_level)};
  }
  for (std::string& name : services) {
    name = lower_ascii(name);
    if (std::find(known.begin(), known.end(), name) != known.end()) continue;
    throw config::Error{fmt::format("services has '{}', which is none of {}; did you mean '{}'?",
                                    name, fmt::join(known, ", "), config::nearest(name, known))};
  }
}

std::optional<std::string> Setup::secret_if_any() const { return find_secret(directory()); }

std::string Setup::secret() const {
  if (auto secret = find_secret(directory())) return *secret;
  throw config::Error{fmt::format(
      "there is no secret in {}: name the node's directory with --data (the demo's is demo-data) "
      "or --config, or set {}",
      data, kSecretVariable)};
}

std::string Setup::secret_or_new() const {
  if (!find_secret(directory())) {
    if (cluster.is_clustered() && !cluster.found) {
      throw config::Error{
          fmt::format("a node that joins a cluster needs its secret, in {}", kSecretVariable)};
    }
    directory().write(kSecretFile, to_hex(random_bytes(bridge::Tokens::kMinSecretBytes)));
  }
  return secret();
}

std::optional<std::string> Setup::old_secret() {
  const char* variable = std::getenv(kOldSecretVariable);  // NOLINT(concurrency-mt-unsafe)
  if (variable == nullptr || *variable == '\0') return std::nullopt;
  check_length(variable, kOldSecretVariable);
  return variable;
}

}  // namespace odeon::program

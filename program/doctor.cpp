// `odeon doctor`: whether a node with these settings would run well on this machine.

#include <fmt/format.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "actors/bridge/certificate.h"
#include "actors/bridge/descriptors.h"
#include "actors/bridge/provider.h"
#include "cluster/io/etcd.h"
#include "config/host_port.h"
#include "config/text.h"
#include "program/commands.h"

namespace odeon::program {
namespace {

namespace fs = std::filesystem;
using enum Finding::Grade;
using Findings = std::vector<Finding>;

constexpr size_t kAmpleConnections = 10'000;
constexpr size_t kLeastFreeBytes = 128 * kMiB;
constexpr size_t kAmpleFreeBytes = 2048 * kMiB;
constexpr std::chrono::days kRenewalTime{14};

// What `examine` throws is a fault, which `remedy` mends.
Finding attempt(const std::string& subject, const std::string& remedy,
                const std::function<Finding()>& examine) {
  try {
    Finding finding = examine();
    finding.subject = subject;
    return finding;
  } catch (const std::runtime_error& error) {
    return {kFaulty, subject, error.what(), remedy};
  }
}

Finding examine_descriptors(const bridge::Options& options) {
  const size_t allowed = bridge::connections_allowed();
  const size_t wanted = options.connections == SIZE_MAX ? kAmpleConnections : options.connections;
  return {allowed < wanted ? kDoubtful : kSound, "descriptors",
          fmt::format("the limit allows {} connections", allowed),
          "Raise the hard limit: LimitNOFILE= in a systemd unit, or nofile in "
          "/etc/security/limits.conf"};
}

Finding examine_disk(const fs::path& data) {
  fs::path folder = absolute(data).lexically_normal();
  while (!exists(folder)) folder = folder.parent_path();
  struct stat status {};
  struct statfs system {};
  if (!is_directory(folder) || access(folder.c_str(), W_OK | X_OK) != 0 ||
      stat(folder.c_str(), &status) != 0 || statfs(folder.c_str(), &system) != 0) {
    throw config::Error{folder.string() + " is not a folder that this user can write in"};
  }
  const size_t free = space(folder).available;
  const std::string fact = fmt::format("{} has {} MiB free", folder.string(), free / kMiB);
  if (free < kAmpleFreeBytes) {
    return {free < kLeastFreeBytes ? kFaulty : kDoubtful,
            {},
            fact,
            "Make room, or move `data`. A node whose disk is full takes no writes"};
  }
  const bool is_memory = system.f_type == TMPFS_MAGIC || system.f_type == RAMFS_MAGIC;
  if (is_memory || system.f_type == NFS_SUPER_MAGIC) {
    return {kDoubtful,
            {},
            fact + (is_memory ? ", but is only in memory" : ", but is on NFS"),
            "Move `data` to a local disk"};
  }
  if (exists(data) && status.st_uid != geteuid()) {
    return {kDoubtful,
            {},
            fact + ", but is another user's",
            "Run this as the user that runs the node, or it tells what that user may not find"};
  }
  return {kSound, {}, fact};
}

Finding examine_secret(const Setup& setup) {
  const bool has_one = setup.secret_if_any().has_value();
  if (!has_one && setup.cluster.is_clustered() && !setup.cluster.found) {
    throw config::Error{"there is none, and a node that joins a cluster needs the cluster's"};
  }
  if (Setup::old_secret()) {
    return {kDoubtful,
            {},
            "it is being changed",
            "Unset ODEON_OLD_AUTH_SECRET once the old tokens are no longer needed"};
  }
  return {kSound, {}, has_one ? "there is one" : "the first start will make one"};
}

Finding examine_certificate(const std::string& certificate, const std::string& key) {
  const auto facts = bridge::CertificateFacts::of(certificate);
  if (!facts.is_in_date(time_now())) {
    throw config::Error{certificate + " has expired, or is not yet valid"};
  }
  const auto left = std::chrono::floor<std::chrono::days>(facts.ends_at - time_now());
  const std::string fact = fmt::format("{} lasts {} more days", certificate, left.count());
  if (left < kRenewalTime) return {kDoubtful, {}, fact, "Renew it"};
  if ((fs::status(key).permissions() & fs::perms::others_read) != fs::perms::none) {
    return {kDoubtful, {}, "every user may read " + key, "chmod o-r " + key};
  }
  return {kSound, {}, fact};
}

Finding examine_tls(const bridge::Options& options) {
  if (options.uses_tls()) {
    const bridge::Certificate loaded{options.tls};
    return examine_certificate(options.tls.certificate, options.tls.key);
  }
  if (http::is_loopback_host(config::HostPort::parse("listen", options.listen).host) ||
      !options.trusted_proxies.empty()) {
    return {kSound, {}, "none, for loopback or a proxy"};
  }
  return {kDoubtful,
          {},
          "tokens will cross the network in the clear to " + options.listen,
          "Set tls.certificate and tls.key, or name the proxy in http.trusted_proxies"};
}

Finding examine_provider(const bridge::Options::Provider& options) {
  const size_t keys = bridge::Provider{options}.key_count();
  return {kSound,
          {},
          fmt::format("{} has {} for {}", options.keys,
                      keys == 1 ? "1 key" : fmt::format("{} keys", keys), options.issuer)};
}

// A node needs one member that answers, which one does only while most are up.
Findings examine_etcd(const cluster::Options& options) {
  Findings findings;
  for (const std::string& url : options.etcd) {
    const auto ask = [&] {
      cluster::Etcd{{url}, options.tls}.revision();
      return Finding{kSound, {}, url + " answers"};
    };
    findings.push_back(attempt(
        "etcd",
        "Start etcd there and on most of its members, and check cluster.etcd and cluster.tls",
        ask));
  }
  if (std::ranges::count(findings, kSound, &Finding::grade) > 0) {
    for (Finding& finding : findings) finding.grade = std::min(finding.grade, kDoubtful);
  }
  return findings;
}

Findings examine_node(const Setup& setup) {
  constexpr const char* kCertify = "Give a certificate that is in date, and its key, as PEM files";
  Findings findings{
      examine_descriptors(setup.bridge),
      attempt("disk", "Give the folder to the user that runs the node, or set `data`",
              [&] { return examine_disk(setup.data); }),
      attempt("secret", "Set ODEON_AUTH_SECRET to 32 bytes or more, the same on every node",
              [&] { return examine_secret(setup); }),
      attempt("tls", kCertify, [&] { return examine_tls(setup.bridge); })};
  if (!setup.bridge.provider.keys.empty()) {
    findings.push_back(attempt("provider", "Save the document at the provider's jwks_uri there",
                               [&] { return examine_provider(setup.bridge.provider); }));
  }
  if (const http::Tls& tls = setup.cluster.tls; setup.cluster.uses_tls()) {
    findings.push_back(attempt("cluster.tls", kCertify,
                               [&] { return examine_certificate(tls.certificate, tls.key); }));
  }
  std::ranges::move(examine_etcd(setup.cluster), std::back_inserter(findings));
  return findings;
}

// Returns whether none is a fault.
bool show(const Findings& findings) {
  constexpr std::array<std::string_view, 3> kWords{"ok", "warn", "FAIL"};
  constexpr std::string_view kRow = "{:<6}{:<12} {}\n";
  for (const auto& [grade, subject, fact, remedy] : findings) {
    fmt::print(kRow, kWords.at(static_cast<size_t>(grade)), printable(subject), printable(fact));
    if (grade != kSound) fmt::print(kRow, "", "", "-> " + printable(remedy));
  }
  std::fflush(stdout);
  return std::ranges::count(findings, kFaulty, &Finding::grade) == 0;
}

}  // namespace

bool examine_machine(const Setup& setup, const Services& services) {
  bool is_fit = show(examine_node(setup));
  const Site site{setup.data, [&](std::string_view role) { return setup.cluster.has_role(role); }};
  for (const auto& service : services) {
    if (setup.services.empty() || std::ranges::count(setup.services, service->name()) > 0) {
      is_fit &= show(service->examine(site));
    }
  }
  return is_fit;
}

}  // namespace odeon::program

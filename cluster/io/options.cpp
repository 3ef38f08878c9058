#include "cluster/io/options.h"

#include <fmt/core.h>
#include <openssl/ssl.h>

#include "config/host_port.h"
#include "config/text.h"

namespace odeon::cluster {
namespace {

using config::Error;

void check_name(std::string_view key, std::string_view name) {
  constexpr size_t kMaxSize = 64;
  const auto is_allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '.' || c == '_' || c == '-';
  };
  if (name.size() <= kMaxSize && std::all_of(name.begin(), name.end(), is_allowed)) return;
  throw Error{fmt::format("{} must be up to {} of A-Z a-z 0-9 . _ -", key, kMaxSize)};
}

// CAF would abort over a file that it cannot use, or with no certificate use no authentication.
void check_tls(const http::Tls& tls) {
  if (tls.authority.empty() || tls.certificate.empty() || tls.key.empty()) {
    throw Error{"TLS needs all of cluster.tls.authority, .certificate and .key"};
  }
  const std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> context{SSL_CTX_new(TLS_method()),
                                                             SSL_CTX_free};
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return 0; });
  if (SSL_CTX_load_verify_file(context.get(), tls.authority.c_str()) != 1) {
    throw Error{"cluster.tls.authority is not a readable PEM certificate: " + tls.authority};
  }
  if (SSL_CTX_use_certificate_chain_file(context.get(), tls.certificate.c_str()) != 1) {
    throw Error{"cluster.tls.certificate is not a readable PEM certificate: " + tls.certificate};
  }
  if (SSL_CTX_use_PrivateKey_file(context.get(), tls.key.c_str(), SSL_FILETYPE_PEM) != 1) {
    throw Error{"cluster.tls.key is not that certificate's key, readable and with no password: " +
                tls.key};
  }

  STACK_OF(X509)* chain = nullptr;
  SSL_CTX_get0_chain_certs(context.get(), &chain);
  const std::unique_ptr<X509_STORE_CTX, void (*)(X509_STORE_CTX*)> check{X509_STORE_CTX_new(),
                                                                         X509_STORE_CTX_free};
  X509_STORE_CTX_init(check.get(), SSL_CTX_get_cert_store(context.get()),
                      SSL_CTX_get0_certificate(context.get()), chain);
  if (X509_verify_cert(check.get()) != 1) {
    throw Error{fmt::format("cluster.tls.authority does not vouch for this node's certificate: {}",
                            X509_verify_cert_error_string(X509_STORE_CTX_get_error(check.get())))};
  }
}

void check_etcd(std::string& url, bool uses_tls) {
  while (url.ends_with('/')) url.pop_back();
  if (!url.starts_with("http://") && !url.starts_with("https://")) {
    throw Error{fmt::format("--etcd takes URLs such as https://HOST:2379, not '{}'", url)};
  }
  if (!http::is_loopback_url(url) && !(uses_tls && url.starts_with("https://"))) {
    throw Error{fmt::format(
        "etcd at {} is off loopback, so it needs https and TLS files: see cluster.tls", url)};
  }
}

}  // namespace

void Options::bind(config::Settings& settings) {
  settings.text("cluster.node", node);
  settings.text("cluster.listen", listen);
  settings.text("cluster.advertise", advertise);
  settings.list("cluster.etcd", etcd);
  settings.text("cluster.prefix", prefix);
  settings.flag("cluster.found", found);
  settings.text("cluster.zone", zone);
  settings.list("cluster.roles", roles);
  settings.duration("cluster.replace_after", tuning.replace_after);
  settings.size("cluster.copy_rate", tuning.copy_bytes_per_second, {64 * kKiB});
  settings.text("cluster.tls.authority", tls.authority);
  settings.text("cluster.tls.certificate", tls.certificate);
  settings.text("cluster.tls.key", tls.key);
}

void Options::finish() {
  for (std::string& role : roles) {
    role = lower_ascii(role);
    if (role == "data" || role == "edge" || role == "judge") continue;
    throw Error{fmt::format("--role must be data, edge or judge, not '{}'", role)};
  }
  if (node.empty() && listen.empty() && etcd.empty() && !found) {
    if (has_role("data") && has_role("edge")) return;
    throw Error{"a node with no cluster needs the roles data and edge"};
  }
  if (node.empty() || listen.empty() || etcd.empty()) {
    throw Error{"a node of a cluster needs all of --node, --peer-listen and --etcd"};
  }
  check_name("--node", node);
  check_name("--zone", zone);
  if (found && !has_role("data")) throw Error{"--found needs the role data"};
  if (!prefix.ends_with('/')) prefix += '/';
  if (!(tls.authority + tls.certificate + tls.key).empty()) check_tls(tls);

  const auto local = config::HostPort::parse("--peer-listen", listen);
  if (!uses_tls() && !http::is_loopback_host(local.host)) {
    throw Error{fmt::format(
        "--peer-listen {} is off loopback, so the links need mutual TLS: see cluster.tls", listen)};
  }
  if (advertise.empty()) advertise = listen;
  const auto known_as = config::HostPort::parse("cluster.advertise", advertise);
  if (known_as.port == 0 || known_as.host == "0.0.0.0" || known_as.host == "::") {
    throw Error{fmt::format("no node can connect to {}: set cluster.advertise", advertise)};
  }
  for (std::string& url : etcd) check_etcd(url, uses_tls());
}

bool Options::has_role(std::string_view role) const {
  return std::find(roles.begin(), roles.end(), role) != roles.end();
}

}  // namespace odeon::cluster

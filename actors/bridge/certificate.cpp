#include "actors/bridge/certificate.h"

#include <fmt/core.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

#include <array>

#include "actors/bridge/openssl.h"
#include "config/base64.h"
#include "config/log.h"

namespace odeon::bridge {
namespace {

// For TLS 1.2: forward secrecy and authenticated encryption. All of TLS 1.3's have both.
constexpr const char* kCiphers = "ECDHE+AESGCM:ECDHE+CHACHA20";

[[noreturn]] void fail(std::string_view what, const std::string& path) {
  const auto code = ERR_peek_error();
  const char* reason = ERR_reason_error_string(code);
  const std::string cause = ERR_SYSTEM_ERROR(code)
                                ? std::generic_category().message(ERR_GET_REASON(code))
                                : std::string{reason != nullptr ? reason : "no cause is given"};
  ERR_clear_error();
  throw config::Error{fmt::format("{}: {} ({})", what, path, cause)};
}

std::shared_ptr<SSL_CTX> load(const Options::Tls& files) {
  ERR_clear_error();
  std::shared_ptr<SSL_CTX> owned{SSL_CTX_new(TLS_server_method()), SSL_CTX_free};
  SSL_CTX* context = owned.get();
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  SSL_CTX_set_cipher_list(context, kCiphers);
  SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);  // Most connections are idle.
  SSL_CTX_set_read_ahead(context, 1);
  // Sessions resume by a ticket, which the client keeps.
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(context, 1);
  SSL_CTX_set_default_passwd_cb(context, [](char*, int, int, void*) { return 0; });

  if (SSL_CTX_use_certificate_chain_file(context, files.certificate.c_str()) != 1) {
    fail("tls.certificate is not a readable PEM certificate", files.certificate);
  }
  if (SSL_CTX_use_PrivateKey_file(context, files.key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context) != 1) {
    fail("tls.key is not that certificate's key, readable and with no password", files.key);
  }
  return owned;
}

Time time_of(const ASN1_TIME* time) {
  std::tm parts{};
  ASN1_TIME_to_tm(time, &parts);
  return Time{std::chrono::seconds{timegm(&parts)}};
}

std::string key_pin_of(const X509& certificate) {
  unsigned char* der = nullptr;
  const int size = i2d_X509_PUBKEY(X509_get_X509_PUBKEY(&certificate), &der);
  std::array<unsigned char, SHA256_DIGEST_LENGTH> hash{};
  SHA256(der, std::max(size, 0), hash.data());
  OPENSSL_free(der);
  return "sha256//" + to_base64({reinterpret_cast<const char*>(hash.data()), hash.size()});
}

CertificateFacts facts_of(const X509& certificate) {
  return {time_of(X509_get0_notBefore(&certificate)), time_of(X509_get0_notAfter(&certificate)),
          key_pin_of(certificate)};
}

bool is_in_date(const SSL_CTX& context) {
  return facts_of(*SSL_CTX_get0_certificate(&context)).is_in_date(time_now());
}

}  // namespace

Certificate::Certificate(const Options::Tls& files) : files_{files}, context_{load(files)} {
  if (!is_in_date(*context_)) log::error("tls.certificate has expired, or is not yet valid");
}

void Certificate::reload() {
  try {
    auto fresh = load(files_);
    if (!is_in_date(*fresh)) throw config::Error{"the new one has expired, or is not yet valid"};
    const std::lock_guard lock{mutex_};
    context_ = std::move(fresh);
    log::info("the certificate is reloaded");
  } catch (const config::Error& error) {
    log::error("the old certificate stays: {}", error.what());
  }
}

std::shared_ptr<SSL_CTX> Certificate::context() const {
  const std::lock_guard lock{mutex_};
  return context_;
}

CertificateFacts CertificateFacts::of(const std::string& path) {
  ERR_clear_error();
  const Owned<BIO, BIO_free> file{BIO_new_file(path.c_str(), "r")};
  const Owned<X509, X509_free> certificate{
      file ? PEM_read_bio_X509(file.get(), nullptr, nullptr, nullptr) : nullptr};
  if (!certificate) fail("this is not a readable PEM certificate", path);
  return facts_of(*certificate);
}

}  // namespace odeon::bridge

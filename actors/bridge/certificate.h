// The certificate that a node shows its clients. Safe from any thread.
#pragma once

#include <mutex>

#include "actors/bridge/options.h"

struct ssl_ctx_st;

namespace odeon::bridge {

class Certificate {
 public:
  // Reads the files, or throws config::Error. `files` must outlive it.
  explicit Certificate(const Options::Tls& files);

  // Reads them again, for connections from now on. If they cannot be used, it logs why and keeps
  // the old ones.
  void reload();

  std::shared_ptr<ssl_ctx_st> context() const;

 private:
  const Options::Tls& files_;
  mutable std::mutex mutex_;
  std::shared_ptr<ssl_ctx_st> context_;
};

// Of the first certificate in a PEM file.
struct CertificateFacts {
  // Throws config::Error.
  static CertificateFacts of(const std::string& path);

  bool is_in_date(Time now) const { return starts_at <= now && now < ends_at; }

  Time starts_at;
  Time ends_at;
  std::string key_pin;  // As in "sha256//BASE64".
};

}  // namespace odeon::bridge

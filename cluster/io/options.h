// A cluster's settings. docs/cluster.md says what each means.
#pragma once

#include "cluster/membership.h"
#include "config/settings.h"
#include "http/client.h"

namespace odeon::cluster {

struct Options {
  void bind(config::Settings& settings);
  // Checks that they make sense together, and are safe. Throws config::Error.
  void finish();

  bool is_clustered() const { return !etcd.empty(); }
  bool uses_tls() const { return !tls.authority.empty(); }
  bool has_role(std::string_view role) const;

  std::string node;
  std::string listen;
  std::string advertise;
  std::vector<std::string> etcd;
  std::string prefix = "/odeon/";
  bool found = false;
  std::string zone;
  std::vector<std::string> roles{"data", "edge", "judge"};
  http::Tls tls;
  Tuning tuning;
};

}  // namespace odeon::cluster

// Serves an Api to clients, over HTTP, the WebSocket and server-sent events.
#pragma once

#include <future>
#include <memory>

#include "actors/bridge/authority.h"
#include "actors/bridge/options.h"
#include "actors/service/api.h"
#include "actors/service/inner_request.h"
#include "runtime/runtime.h"

namespace odeon::bridge {

class Bridge {
 public:
  // Takes the address, or throws config::Error. All arguments must outlive the bridge, and the
  // runtime must be stopped before the bridge is destroyed.
  Bridge(const Options& options, const Api& api, const Authority& authority,
         runtime::Runtime& runtime, size_t threads);
  ~Bridge();

  void start();
  // Stops accepting, answers what has been taken, closes every connection, and returns.
  void stop();
  // See Certificate::reload.
  void reload_certificate();

  // As in "http://127.0.0.1:8080".
  std::string url() const;
  // Safe from any thread. Once the bridge has stopped, the response never comes.
  std::future<Response> run(InnerRequest request);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace odeon::bridge

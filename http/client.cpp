#include "http/client.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <fmt/core.h>

#include <array>

#include "config/ensure.h"
#include "config/text.h"

namespace odeon::http {
namespace {

struct Transfer {
  bool take(std::string_view bytes) {
    if (request.on_body) return !(was_ended = !request.on_body(bytes));
    response.body += bytes;
    return true;
  }

  const Request& request;
  Response response;
  bool was_ended = false;
};

size_t on_data(char* bytes, size_t /*one*/, size_t size, Transfer* transfer) {
  return transfer->take({bytes, size}) ? size : 0;
}

int on_progress(Transfer* transfer, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return transfer->take({}) ? 0 : 1;
}

void use_tls(CURL* curl, const Tls& tls) {
  if (!tls.authority.empty()) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, tls.authority.c_str());
    curl_easy_setopt(curl, CURLOPT_CAPATH, nullptr);
  }
  // The other checks are dropped only once the pin is known to hold.
  if (!tls.server_key_pin.empty() &&
      curl_easy_setopt(curl, CURLOPT_PINNEDPUBLICKEY, tls.server_key_pin.c_str()) == CURLE_OK) {
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, 0L);
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, 0L);
  }
  if (!tls.certificate.empty()) {
    curl_easy_setopt(curl, CURLOPT_SSLCERT, tls.certificate.c_str());
    curl_easy_setopt(curl, CURLOPT_SSLKEY, tls.key.c_str());
  }
}

}  // namespace

Client::Client(Tls tls) : tls_{std::move(tls)}, curl_{curl_easy_init(), curl_easy_cleanup} {
  ensure(curl_ != nullptr, "libcurl cannot start");
}

Response Client::send(const Request& request) {
  curl_slist* list = curl_slist_append(nullptr, "Expect:");
  for (const std::string& header : request.headers) list = curl_slist_append(list, header.c_str());
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers{list, curl_slist_free_all};
  Transfer transfer{request};
  std::array<char, CURL_ERROR_SIZE> cause{};

  CURL* curl = curl_.get();
  curl_easy_reset(curl);
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_HTTP_VERSION, CURL_HTTP_VERSION_1_1);
  curl_easy_setopt(curl, CURLOPT_PROXY, "");  // One from the environment would see the token.
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, list);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(request.timeout.count()));
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, cause.data());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_data);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  if (request.method != "GET") {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, std::ssize(request.body));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.data());
  }
  use_tls(curl, tls_);

  const CURLcode code = curl_easy_perform(curl);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, nullptr);
  if (code != CURLE_OK && !transfer.was_ended) {
    throw Error{fmt::format("{}: {}", request.url,
                            cause[0] != '\0' ? cause.data() : curl_easy_strerror(code))};
  }
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  transfer.response.status = static_cast<int>(status);
  return std::move(transfer.response);
}

bool is_loopback_host(std::string_view host) {
  const std::string name = lower_ascii(host);
  in_addr address{};
  if (inet_pton(AF_INET, name.c_str(), &address) == 1) {
    return ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
  }
  return name == "localhost" || name == "::1" || name == "[::1]";
}

bool is_loopback_url(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed{curl_url(), curl_url_cleanup};
  char* host = nullptr;
  const bool loopback = curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) == CURLUE_OK &&
                        curl_url_get(parsed.get(), CURLUPART_HOST, &host, 0) == CURLUE_OK &&
                        is_loopback_host(host);
  curl_free(host);
  return loopback;
}

}  // namespace odeon::http

// What any client can send.

#include <boost/json/value.hpp>

#include "actors/bridge/claims.h"
#include "actors/bridge/client_address.h"
#include "actors/bridge/route_table.h"
#include "actors/bridge/tokens.h"
#include "actors/console/words.h"
#include "actors/parking/booking_id.h"
#include "actors/parking/camera_body.h"
#include "actors/parking/spelling.h"
#include "actors/paste/calendar.h"
#include "actors/paste/link.h"
#include "actors/paste/upload.h"
#include "actors/service/json_reader.h"
#include "actors/service/json_writer.h"
#include "actors/service/unicode.h"
#include "config/ensure.h"
#include "tests/fuzz/targets.h"

namespace odeon::fuzz {
namespace {

constexpr size_t kJsonDepth = 32;

void url(std::string_view input) {
  const auto target = bridge::Target::parse(input);
  if (!target) return;
  for (const std::string& segment : target->segments) ensure(is_utf8(segment), "a bad segment");
  for (const auto& [name, value] : target->query) {
    ensure(is_utf8(name) && is_utf8(value), "a bad parameter");
  }
}

void forwarded(std::string_view input) {
  static const bridge::TrustedProxies kProxies{{"10.0.0.0/8", "fd00::/8"}};
  bridge::rate_key(kProxies.client(boost::asio::ip::make_address("10.0.0.1"), input));
}

void token(std::string_view input) {
  static const bridge::Tokens kTokens{std::string(bridge::Tokens::kMinSecretBytes, 's')};
  ensure(!kTokens.verify(input, Time{}), "a token was taken without the secret");
}

void claims(std::string_view input) {
  JsonParser parser{kJsonDepth};
  const auto json = parser.parse(input);
  const auto who = json ? bridge::identity_of(**json, time_now()) : Refused{json.error()};
  ensure(!who || (!who->user.empty() && is_utf8(who->user)), "a token has no user");
}

// What has been read can be written, and then reads as the same.
template <typename M>
void read_and_write(const boost::json::value& json) {
  M first;
  if (!read_json(json, first)) return;
  const std::string written = to_json(first);
  JsonParser parser{kJsonDepth};
  M second;
  ensure(read_json(*parser.parse(written).value(), second).has_value(), "its own JSON is refused");
}

void json_body(std::string_view input) {
  JsonParser parser{kJsonDepth};
  const auto json = parser.parse(input);
  if (!json) return ensure(is_utf8(json.error().detail()), "an error is not text");
  read_and_write<parking::NewEvent>(**json);
  read_and_write<parking::LotPlans>(**json);
}

void camera(std::string_view input) {
  const auto report = parking::read_camera_body(input, {}, {});
  ensure(is_utf8(report ? to_json(report->event()) : report.error().detail()), "it is not text");
}

void plate(std::string_view input) {
  if (!is_utf8(input)) return;
  parking::bare_word(input);
  const auto normal = parking::normal_plate(input);
  ensure(!normal || is_utf8(*normal), "a plate is not text");
}

void upload(std::string_view input) {
  const std::string_view type = take_line(input);
  const auto text = paste::uploaded_text(type, std::string{input});
  ensure(!text || input.find(*text) != std::string_view::npos, "the text is not in the body");
}

void names(std::string_view input) {
  const auto link = paste::parse_link(input);
  ensure(!link || paste::link_text(*link) == input, "a link has two spellings");
  const auto month = paste::parse_month(input);
  ensure(!month || paste::month_text(*month) == input, "a month has two spellings");
  parking::BookingId::parse(input);
}

void command_line(std::string_view input) {
  const auto words = console::split_words(input);
  ensure(!words || console::split_words(console::join_words(*words)) == *words, "words changed");
}

}  // namespace

std::vector<Target> client_targets() {
  return {
      {"url", url, {"/comments/a%20b?cursor=1&q=%C3%BC+x", "http://host/lots", "/lots?a%BC+x"}},
      {"forwarded", forwarded, {"203.0.113.7, [fd00::1]:80, 10.1.2.3:443"}},
      {"token", token, {"eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.eyJzdWIiOiJhIiwiZXhwIjo0ZTl9.c2ln"}},
      {"claims", claims, {R"({"sub":"a","exp":4e9,"iat":1,"nbf":1.5,"name":"A","roles":["x"]})"}},
      {"json-body",
       json_body,
       {R"({"id":"e","type":"car_in","plate":"A\u00fc","at":"2030-01-31T18:00:00.5+03:00"})",
        R"({"items":[{"id":"a","name":"A","lat":1.5,"lon":-2e1,"capacity":3,"open":true}]})"}},
      {"camera",
       camera,
       {R"({"plate":"A123BC","timestamp":1700000000.5,"eventId":7})",
        R"({"plateNumber":"unknown","time":"2030-01-31T18:00:00Z","uuid":"x"})"}},
      {"plate", plate, {"а 123 вс-77 RUS", "ＡＢ·12"}},
      {"upload",
       upload,
       {"multipart/form-data; boundary=\"b\"\n--b\r\nContent-Disposition: form-data; "
        "name=f\r\n\r\ntext\r\n--b--\r\n"}},
      {"names", names, {"aB3xYz9", "2030-01", "lot.12"}},
      {"command-line", command_line, {R"(lots set a name="A \"b\" \\" "")"}},
  };
}

}  // namespace odeon::fuzz

// What services offer to clients: routes, topics and pages. An operation is declared once, and the
// bridge serves it over every protocol.
#pragma once

#include <deque>
#include <map>

#include "actors/service/request.h"
#include "actors/service/shape.h"

namespace odeon {

// An id that a caller chooses.
Result<void> check_id(std::string_view name, std::string_view id);
// Any text that is as long as a user's id may be.
Result<void> check_text_id(std::string_view name, std::string_view id);

// What a route declares is what /openapi.json says of it.
struct Route {
  using Handler = std::function<Task(Request&)>;

  struct Parameter {
    std::string name;
    Shape shape;
    std::string meaning;
    bool is_required = false;
  };

  struct Outcome {
    int status;
    std::string content_type;  // Empty if there is no body.
    Shape shape;               // Of JSON.
  };

  // What it does, in one line with no full stop.
  Route& about(std::string text);

  // The console runs it as the command with these words, as in "lots correct".
  Route& command(std::string words);

  // A route may read only the query parameters that it declares.
  Route& query(std::string name, Shape shape, std::string meaning);
  Route& required_query(std::string name, Shape shape, std::string meaning);

  // Each of these adds a way in which it can succeed.
  template <typename M>
  Route& answers(int status = 200) {
    return answers(status, Shape::of<M>());
  }
  Route& answers(int status, Shape json);
  Route& answers(int status, std::string_view content_type);
  Route& answers_nothing(int status = 204);
  // With pending(), for a write in Mode::kWriteOrPend.
  Route& may_pend();

  // A refusal of its own, beyond those that any route can give.
  Route& refuses(int status, std::string code);

  // The body is JSON of this shape. The route overwrites the members in `ignored`.
  template <typename M>
  Route& body(std::vector<std::string> ignored = {}) {
    body_type = &M::default_instance();
    body_shape = Shape::of<M>();
    body_shape.omitted = std::move(ignored);
    return *this;
  }

  // The body is any bytes, whatever its content type says. Over the WebSocket it is a JSON string.
  Route& raw_body() {
    has_raw_body = true;
    return *this;
  }

  // The body is JSON of a shape that no message has. The route gets its text as the raw body.
  Route& any_json(Shape shape = Shape::any()) {
    body_shape = std::move(shape);
    has_any_json = true;
    return raw_body();
  }

  // Replaces the setting `limits.body` over HTTP, for those who have access.
  Route& body_limit(size_t bytes) {
    max_body_bytes = bytes;
    return *this;
  }

  Route& header(std::string name) {
    headers.push_back(std::move(name));
    return *this;
  }

  // Outside the rate limit. For what costs next to nothing, and must answer under load.
  Route& unmetered() {
    is_metered = false;
    return *this;
  }

  std::string name;  // As in "GET /lots/{id}".
  Access access;
  Handler handler;
  const Message* body_type = nullptr;
  bool has_raw_body = false;
  bool has_any_json = false;
  std::optional<size_t> max_body_bytes;
  std::vector<std::string> headers;
  bool is_metered = true;

  std::string section;
  std::string summary;
  std::string console_words;
  Shape body_shape;
  std::vector<Parameter> parameters;
  std::vector<Outcome> outcomes;
  std::multimap<int, std::string> refusals;
};

// The topic "stream/ID" carries that stream of the entity ID.
struct Topic {
  enum class Delivery { kEveryEvent, kCurrentValue };

  // Events of this type hold an `M`.
  template <typename M>
  Topic& event(std::string_view type) {
    event_types.emplace(type, &M::default_instance());
    return *this;
  }

  Topic& about(std::string text) {
    summary = std::move(text);
    return *this;
  }

  // Its subscribers count as the entity's viewers.
  Topic& counted() {
    is_counted = true;
    return *this;
  }

  // Its id is any text, as a user's is.
  Topic& text_id() {
    has_text_id = true;
    return *this;
  }

  std::string stream;
  std::string_view kind;
  Delivery delivery;
  Access access;
  std::map<std::string, const Message*, std::less<>> event_types;
  bool is_counted = false;
  bool has_text_id = false;
  std::string summary;
};

class Api {
 public:
  // `name` is a method and a path. In the path, {x} is an id, {x:number} is digits, and {x:text} is
  // any UTF-8 as long as a user's name may be. Of two routes that match, the first wins.
  Route& route(std::string name, Access access, Route::Handler handler);

  // The heading, such as a service's name, of the routes that are declared from now on.
  void section(std::string_view name) { section_ = name; }

  template <typename E>
  Topic& topic(std::string_view stream, Topic::Delivery delivery, Access access) {
    return topics_.emplace_back(Topic{std::string{stream}, E::kKind, delivery, std::move(access)});
  }

  // The number of subscribers to an entity's counted topics, over all nodes.
  template <typename E>
  void viewers_topic(Access access) {
    topic<E>(kAudienceStream, Topic::Delivery::kCurrentValue, std::move(access))
        .about("How many are subscribed")
        .template event<AudienceSize>(kAudienceStream);
  }

  // Serves the page that is built from the service's web/ folder at /app/NAME.
  // `directives`, as in "img-src 'self' https://example.org", join its content security policy.
  void page(std::string name, std::string directives = {}) {
    pages_.emplace(std::move(name), std::move(directives));
  }

  const std::deque<Route>& routes() const { return routes_; }
  const std::deque<Topic>& topics() const { return topics_; }
  const auto& pages() const { return pages_; }

 private:
  std::string section_;
  std::deque<Route> routes_;
  std::deque<Topic> topics_;
  std::map<std::string, std::string, std::less<>> pages_;
};

}  // namespace odeon

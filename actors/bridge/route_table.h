// Finds the route for a method and a URL, and reads the URL's parameters.
#pragma once

#include <vector>

#include "actors/service/api.h"

namespace odeon::bridge {

// A request's path and query, percent-decoded. All of it is valid UTF-8.
struct Target {
  static Result<Target> parse(std::string_view text);

  std::optional<std::string_view> parameter(std::string_view name) const;

  std::vector<std::string> segments;
  Request::Pairs query;
};

class RouteTable {
 public:
  struct Match {
    const Route* route;
    Request::Pairs path;
  };

  // A part of a route's path.
  struct Segment {
    enum class Form { kLiteral, kId, kNumber, kText };

    static Segment parse(std::string_view written);
    Result<void> check(std::string_view value) const;

    Form form;
    std::string text;  // The literal, or the parameter's name.
  };

  explicit RouteTable(const Api& api);

  // A HEAD with no route of its own gets the GET. A route that starts with a parameter is a last
  // resort, for paths that no other route has.
  Result<Match> find(std::string_view method, const Target& target) const;
  // As in "GET, POST". Empty if no route has this path.
  std::string methods(const Target& target) const;

 private:
  struct Pattern {
    bool fits(const Target& target) const;
    bool is_last_resort() const { return segments.at(0).form != Segment::Form::kLiteral; }

    const Route* route;
    std::string method;
    std::vector<Segment> segments;
  };

  std::vector<Pattern> patterns_;
};

}  // namespace odeon::bridge

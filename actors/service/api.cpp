#include "actors/service/api.h"

#include <fmt/core.h>

#include <algorithm>

namespace odeon {

Result<void> check_id(std::string_view name, std::string_view id) {
  constexpr size_t kMaxIdSize = 128;
  const auto is_allowed = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || c == '.' ||
           c == '_' || c == ':' || c == '-';
  };
  if (!id.empty() && id.size() <= kMaxIdSize && std::all_of(id.begin(), id.end(), is_allowed)) {
    return {};
  }
  return invalid(fmt::format("{} must be 1 to {} of A-Z a-z 0-9 . _ : -", name, kMaxIdSize));
}

Result<void> check_text_id(std::string_view name, std::string_view id) {
  if (!id.empty() && id.size() <= kMaxUserBytes) return {};
  return invalid(fmt::format("{} must be 1 to {} bytes", name, kMaxUserBytes));
}

Route& Route::about(std::string text) {
  summary = std::move(text);
  return *this;
}

Route& Route::command(std::string words) {
  console_words = std::move(words);
  return *this;
}

Route& Route::query(std::string name, Shape shape, std::string meaning) {
  parameters.push_back({std::move(name), std::move(shape), std::move(meaning)});
  return *this;
}

Route& Route::required_query(std::string name, Shape shape, std::string meaning) {
  query(std::move(name), std::move(shape), std::move(meaning));
  parameters.back().is_required = true;
  return *this;
}

Route& Route::answers(int status, Shape json) {
  outcomes.push_back({status, std::string{kJsonType}, std::move(json)});
  return *this;
}

Route& Route::answers(int status, std::string_view content_type) {
  outcomes.push_back({status, std::string{content_type}});
  return *this;
}

Route& Route::answers_nothing(int status) {
  outcomes.push_back({status});
  return *this;
}

Route& Route::may_pend() {
  return answers(202, Shape::object().with("status", Shape::one_of({"pending"})));
}

Route& Route::refuses(int status, std::string code) {
  refusals.emplace(status, std::move(code));
  return *this;
}

Route& Api::route(std::string name, Access access, Route::Handler handler) {
  return routes_.emplace_back(Route{.name = std::move(name),
                                    .access = std::move(access),
                                    .handler = std::move(handler),
                                    .section = section_});
}

}  // namespace odeon

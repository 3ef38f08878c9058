#include "actors/judge/problems/routes.h"

#include <fmt/core.h>

#include <future>

#include "actors/judge/problems/catalog.h"
#include "actors/judge/problems/draft.h"
#include "actors/judge/problems/exact_json.h"
#include "actors/judge/problems/head.h"
#include "actors/judge/problems/problem.h"
#include "actors/judge/problems/values.h"
#include "actors/service/json_writer.h"
#include "actors/service/rate_limiter.h"
#include "actors/service/unicode.h"
#include "runtime/chunk.h"

namespace odeon::judge {
namespace {

constexpr uint64_t kDefaultPageSize = 100;
constexpr uint64_t kMaxPageSize = 1000;
constexpr size_t kMaxQueryBytes = 200;
constexpr size_t kMaxBytesReadAtOnce = 256 * kKiB;
constexpr Duration kChunkPause{100};
// No heavier than any other write, so thousands of small problems can be saved at once.
constexpr size_t kUnpacedChunkBytes = 64 * kKiB;

struct Shared {
  const Languages& languages;
  RateLimiter chunk_rate{kChunksPerSecond, std::chrono::seconds{1}, kChunksPerSecond, {}};

  bool may_store(std::string_view chunk) {
    return chunk.size() <= kUnpacedChunkBytes || chunk_rate.take({}, instant_now()).has_value();
  }
};

Response describe(const ProblemState& problem, const Statement& statement,
                  const Languages& languages, const Language* chosen) {
  const ProblemSummary& summary = problem.listing().summary();
  const Rules& rules = problem.rules();
  ProblemView view;
  view.set_id(summary.id());
  view.set_title(summary.title());
  view.set_level(summary.level());
  *view.mutable_tags() = summary.tags();
  view.set_hidden(summary.hidden());
  view.set_version(rules.version());
  view.set_question(statement.question());
  view.set_time_limit_ms(rules.time_limit_ms());
  view.set_memory_limit_mb(rules.memory_limit_mb());
  if (rules.has_signature()) *view.mutable_signature() = rules.signature();
  view.set_compare(rules.compare());
  view.set_interactive(rules.interactive());
  view.set_test_count(rules.tests());
  *view.mutable_refused_languages() = rules.refused_languages();
  for (const Image& image : statement.images()) view.add_images(image.name());
  if (const auto contests = reserved_by(problem, time_now()); !contests.empty()) {
    view.set_competition_id(contests.front());
  }
  for (const Language& language : languages.all()) {
    if (!refusal_of(rules, language)) view.add_languages(language.id);
  }
  if (chosen != nullptr) {
    view.set_language(chosen->id);
    if (rules.has_signature()) view.set_code_stub(chosen->on_function->stub_for(rules.signature()));
  }
  Response response = ok(view);
  extend_object(response.body, R"("samples":)" + statement.samples_json());
  return response;
}

// For a browser, which would round a large integer if it were not in a string.
std::string samples_as_text(const std::string& samples_json, const Signature& signature) {
  const boost::json::value samples = parse_exactly(samples_json).value();
  std::string items;
  for (const boost::json::value& sample : samples.get_array()) {
    items += fmt::format(R"({}{{"input":{},"output":{}}})", items.empty() ? "" : ",",
                         to_json(canonical_arguments(sample.at("input"), signature, {})->text),
                         to_json(canonical(sample.at("output"), answer_type(signature), {})->text));
  }
  return "[" + items + "]";
}

Result<void> check_chunk_size(const Blob& blob, int index, uint64_t size) {
  if (size == std::min<uint64_t>(kChunkBytes, blob.size() - index * kChunkBytes)) return {};
  return invalid(fmt::format("the chunk {} does not fit its file's size", blob.chunks(index)));
}

Task put_problem(Request& request, Shared& shared) {
  // A large one would hold up all clients of this loop, so another thread reads it.
  const bool is_large = request.raw_body().size() > kMaxBytesReadAtOnce;
  auto reading = std::async(is_large ? std::launch::async : std::launch::deferred, [&] {
    return Draft::read(std::exchange(request.raw_body(), {}), shared.languages);
  });
  while (reading.wait_for(Duration::zero()) == std::future_status::timeout) {
    const bool may_wait = co_await request.pause(kChunkPause);
    if (!may_wait) break;
  }
  const Draft draft = co_await reading.get();
  for (const Blob& blob : draft.blobs) {
    for (int index = 0; index < blob.chunks_size(); ++index) {
      const ChunkState chunk = co_await request.read<Chunk>(blob.chunks(index), MeasureChunk{});
      co_await check_chunk_size(blob, index, chunk.size());
    }
  }
  size_t index = 0;
  for (const std::string& name : draft.save.rules().suite().chunks()) {
    StoreChunk store;
    store.set_content(std::string{chunk_at(draft.suite, index++)});
    while (!shared.may_store(store.content())) co_await request.pause(kChunkPause);
    co_await request.write<Chunk>(name, store);
  }
  const ProblemDetails saved = co_await request.write<Problem>(request.path("id"), draft.save);
  // The problem tells the catalog too, but the admin should see the change at once.
  co_await request.write<Catalog>(Catalog::kId, saved.state().listing());
  co_return describe(saved.state(), draft.save.statement(), shared.languages, nullptr);
}

Task put_chunk(Request& request, Shared& shared) {
  while (!shared.may_store(request.raw_body())) co_await request.pause(kChunkPause);
  StoreChunk store;
  store.set_content(std::move(request.raw_body()));
  co_await request.write<Chunk>(request.path("hash"), store);
  co_return no_content();
}

Task put_visibility(Request& request) {
  const Listing listing =
      co_await request.write<Problem>(request.path("id"), request.body<SetVisibility>());
  co_await request.write<Catalog>(Catalog::kId, listing);
  co_return ok(listing.summary());
}

Task get_problem(Request& request, const Shared& shared) {
  GetProblem get = as_seen_by(request);
  get.set_with_statement(true);
  ProblemDetails problem =
      co_await request.read<Problem>(request.path("id"), get, Mode::kReadOrStale);
  const Rules& rules = problem.state().rules();
  const Language* language =
      co_await language_for(rules, request.query("language").value_or("python"), shared.languages);
  if (rules.has_signature() && request.query("samples") == "text") {
    Statement& statement = *problem.mutable_statement();
    statement.set_samples_json(samples_as_text(statement.samples_json(), rules.signature()));
  }
  co_return describe(problem.state(), problem.statement(), shared.languages, language);
}

Task get_image(Request& request) {
  GetProblem get = as_seen_by(request);
  get.set_with_statement(true);
  const ProblemDetails problem =
      co_await request.read<Problem>(request.path("id"), get, Mode::kReadOrStale);
  const auto& images = problem.statement().images();
  const auto image = std::ranges::find(images, request.path("name"), &Image::name);
  if (image == images.end()) co_return not_found("the problem has no such image");
  Response response{.content_type = image_type(image->name()).value()};
  for (const std::string& name : image->file().chunks()) {
    const ChunkContent chunk = co_await request.read<Chunk>(name, ReadChunk{}, Mode::kReadOrStale);
    response.body += chunk.content();
  }
  response.headers.emplace_back("Cache-Control", "private, max-age=300");
  co_return response;
}

Task list_problems(Request& request) {
  const auto page = co_await request.query_number("page", 1, UINT32_MAX);
  const auto limit = co_await request.query_number("limit", 1, kMaxPageSize);
  for (const char* name : {"q", "tag"}) {
    const std::string_view text = request.query(name).value_or("");
    if (text.size() > kMaxQueryBytes || !is_utf8(text)) {
      co_return invalid(fmt::format("{} must be UTF-8 of at most {} bytes", name, kMaxQueryBytes));
    }
  }
  ListProblems list;
  list.set_limit(limit.value_or(kDefaultPageSize));
  list.set_skip((page.value_or(1) - 1) * list.limit());
  if (const auto level = request.query("level")) list.set_level(co_await level_named(*level));
  list.set_tag(std::string{request.query("tag").value_or("")});
  list.set_query(std::string{request.query("q").value_or("")});
  list.set_with_hidden(as_seen_by(request).even_if_hidden());
  co_return ok(co_await request.read<Catalog>(Catalog::kId, list, Mode::kReadOrStale));
}

Task list_tags(Request& request) {
  co_return ok(co_await request.read<Catalog>(Catalog::kId, ListTags{}, Mode::kReadOrStale));
}

}  // namespace

GetProblem as_seen_by(const Request& request) {
  GetProblem get;
  get.set_even_if_hidden(request.identity() != nullptr && request.identity()->has_role(kAdmin));
  return get;
}

Result<const Language*> language_for(const Rules& rules, std::string_view id,
                                     const Languages& languages) {
  const Language* language = languages.find(id);
  if (language == nullptr) {
    std::string known;
    for (const Language& one : languages.all()) known += (known.empty() ? "" : ", ") + one.id;
    return invalid("language must be one of " + known);
  }
  if (const auto reason = refusal_of(rules, *language)) {
    return refuse(INVALID, "language_refused", "language: " + *reason);
  }
  return language;
}

void declare_problem_routes(Api& api, const Languages& languages) {
  const std::shared_ptr<Shared> shared{new Shared{languages}};
  const auto with_shared = [&](auto handler) {
    return [shared, handler](Request& request) { return handler(request, *shared); };
  };
  const Access admin = Access::role(kAdmin);
  const Shape test = Shape::of<TestHead>().with("input", Shape::any()).with("output", Shape::any());
  const Shape sample = Shape::object().with("input", Shape::any()).with("output", Shape::any());
  const Shape view = Shape::of<ProblemView>().with("samples", Shape::list(sample));
  api.route("GET /problems", Access::any(), list_problems)
      .about("A page of the problems")
      .command("problems list")
      .query("page", Shape::whole(1), "Counted from 1")
      .query("limit", Shape::whole(1, kMaxPageSize), "100 by default")
      .query("level", Shape::one_of({"easy", "medium", "hard"}), "Only those of this level")
      .query("tag", Shape::text(), "Only those with this tag")
      .query("q", Shape::text(), "Words to search for")
      .answers<ProblemPage>();
  api.route("GET /problem-tags", Access::any(), list_tags)
      .about("The tags, and how many problems have each")
      .answers<TagPage>();
  api.route("GET /problems/{id}", Access::any(), with_shared(get_problem))
      .about("A problem, with its samples and a stub")
      .query("language", Shape::text(), "Of the stub; python by default")
      .query("samples", Shape::one_of({"text"}), "Give the samples' values as JSON text")
      .answers(200, view)
      .refuses(400, "language_refused");
  api.route("GET /problems/{id}/images/{name:text}", Access::any(), get_image)
      .about("An image of a problem's statement")
      .answers(200, "image/png")
      .answers(200, "image/jpeg");
  api.route("PUT /problems/{id}", admin, with_shared(put_problem))
      .about("Save a problem")
      .any_json(Shape::of<ProblemHead>().with("testCases", Shape::list(test)))
      .body_limit(kMaxProblemBytes)
      .answers(200, view);
  api.route("PUT /problems/{id}/visibility", admin, put_visibility)
      .about("Hide or publish a problem")
      .command("problems visibility")
      .body<SetVisibility>()
      .answers<ProblemSummary>();
  api.route("PUT /problem-chunks/{hash}", admin, with_shared(put_chunk))
      .about("Store a part of a large test file, under its hash")
      .raw_body()
      .body_limit(kChunkBytes)
      .answers_nothing();
}

}  // namespace odeon::judge

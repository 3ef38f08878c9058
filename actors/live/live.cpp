#include "actors/live/live.h"

#include "actors/live/routes.h"
#include "actors/live/video.h"

namespace odeon::live {
namespace {

class Live : public Service {
 public:
  std::string_view name() const override { return "live"; }

  void bind(config::Settings& settings) override {
    settings.duration("live.retention", retention_);
    settings.flag("live.private", is_private_);
  }

  void declare(Kinds& kinds) override {
    kinds.add<Video>(retention_);
    ApplyRetention notice;
    notice.set_milliseconds(retention_.value_or(Duration::zero()).count());
    kinds.notify<Video>(notice);
  }

  void declare(Api& api) override {
    declare_routes(api, is_private_ ? Access::user() : Access::any());
    api.page("live");
  }

  std::vector<Call> demo_data() const override {
    std::vector<Call> calls;
    for (const char* message :
         {"Welcome to Odeon. This is the video \"demo\"; any other id works too.",
          "Open this page in a second window, and post from either.",
          "A comment is on disk before anyone sees it.",
          "Restart the server, and this page picks up where it left off.",
          "Markup stays text: <b>not bold</b> <script>alert(1)</script>",
          "Любой алфавит, 任何文字, 🎬", "والنص من اليمين إلى اليسار أيضًا."}) {
      Post post;
      post.set_user_id("odeon");
      post.set_name("Odeon");
      post.set_message(message);
      calls.push_back(Call::to({Video::kKind, "demo"}, post, Mode::kWrite));
    }
    return calls;
  }

 private:
  std::optional<Duration> retention_;
  bool is_private_ = false;
};

}  // namespace

std::unique_ptr<Service> make_service() { return std::make_unique<Live>(); }

}  // namespace odeon::live

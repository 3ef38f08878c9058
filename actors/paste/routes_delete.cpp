// Deleting a paste, from its owner and from every node's copies.

#include "actors/paste/link.h"
#include "actors/paste/paste.h"
#include "actors/paste/routes.h"

namespace odeon::paste {
namespace {

// Beyond the life of a copy, for nodes whose clocks run at slightly different rates.
constexpr Duration kMargin{10};

Task delete_paste(Request& request, Desk& desk) {
  const auto link = co_await link_in_query(request);
  Delete command;
  command.set_token(
      std::string{request.header("X-Delete-Token").value_or(request.body<DeleteToken>().token())});
  command.set_by_admin(request.identity() != nullptr && request.identity()->has_role(kAdmin));
  Deletion deletion;
  if (link) deletion = co_await request.write<Paste>(link_text(*link), command);

  // Whoever holds the token has guessed nothing.
  Result<void> found;
  if (!deletion.was_allowed()) found = desk.reveal(request, deletion.was_found());
  // A 404 waits too, since it may come just after another request's deletion.
  const bool has_waited = co_await request.pause(kCopyLife + kMargin);
  if (!has_waited) co_return outcome_unknown();  // The node is stopping.
  co_await std::move(found);
  if (!deletion.was_allowed()) {
    co_return forbidden("X-Delete-Token is missing, or is not this paste's");
  }
  co_return no_content();
}

}  // namespace

void declare_deleting(Api& api, Desk& desk) {
  api.route("DELETE /api/v1/paste", Access::any(),
            [&desk](Request& request) { return delete_paste(request, desk); })
      .about("Delete a paste, by its delete token or as an admin")
      .command("pastes delete")
      .required_query("shortlink", Shape::text(), "The paste's link")
      .body<DeleteToken>()
      .header("X-Delete-Token")
      .answers_nothing();
}

}  // namespace odeon::paste

#pragma once

#include "runtime/turn.h"

namespace odeon::parking {

// Fills `page` with up to `size` of `rows`. Returns whether there are more.
template <typename Page>
bool fill_page(Turn& turn, const Rows& rows, uint32_t size, Page& page) {
  using Item = std::remove_pointer_t<decltype(page.add_items())>;
  bool more = false;
  turn.scan<Item>(rows, [&](Item item) {
    more = static_cast<uint32_t>(page.items_size()) == size;
    if (!more) *page.add_items() = std::move(item);
    return !more;
  });
  return more;
}

// A page of a table whose key is its items' seq.
template <typename Page>
Page page_by_seq(Turn& turn, char table, std::optional<uint64_t> cursor, uint32_t size,
                 bool oldest_first) {
  Rows rows = Rows::in(table).descending(!oldest_first);
  if (cursor) {
    const std::string key = row(table, *cursor);
    rows = oldest_first ? std::move(rows).after(key) : std::move(rows).before(key);
  }
  Page page;
  if (size > 0 && fill_page(turn, rows, size, page))
    page.set_next_cursor(page.items().rbegin()->seq());
  return page;
}

}  // namespace odeon::parking

#include "storage/group_commit.h"

#include <gtest/gtest.h>

#include <future>

#include "tests/support/memory_store.h"

namespace odeon::storage {
namespace {

// Its first write lasts until the test lets it end.
class GroupCommits : public testing::Test, private test::MemoryStore {
 protected:
  void SetUp() override {
    submit("a");
    writing_.get_future().wait();
  }

  Ticket submit(const std::string& name) { return writer_->submit(Writes{name}); }

  // Returns all that happened on the writer's thread.
  std::string finish() {
    may_end_.set_value();
    writer_.reset();
    return history_;
  }

  bool fails_ = false;

 private:
  void write(std::span<const Writes> group) override {
    if (history_.empty()) {
      writing_.set_value();
      may_end_.get_future().wait();
    }
    history_ += "write ";
    for (const Writes& writes : group) history_ += writes.bytes();
    if (fails_) throw Error{"no space"};
  }

  std::promise<void> writing_;
  std::promise<void> may_end_;
  std::string history_;
  std::optional<GroupCommit> writer_{
      std::in_place, static_cast<Store&>(*this),
      GroupCommit::Listener{
          [this](Ticket ticket) { history_ += ", told " + std::to_string(ticket.value) + "; "; },
          [this](const std::string& cause) { history_ += ", failed: " + cause; }}};
};

TEST_F(GroupCommits, AllThatComesDuringOneFsyncSharesTheNext) {
  submit("b");
  submit("c");
  EXPECT_EQ(submit("d").value, 4);
  EXPECT_EQ(finish(), "write a, told 1; write bcd, told 4; ");
}

TEST_F(GroupCommits, AfterAFailureNothingIsWrittenOrCalledDurable) {
  submit("b");
  fails_ = true;
  EXPECT_EQ(finish(), "write a, failed: no space");
}

}  // namespace
}  // namespace odeon::storage

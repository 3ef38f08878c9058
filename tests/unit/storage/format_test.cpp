// The data format. A change to a pinned value here needs a new kFormatVersion.

#include <gtest/gtest.h>

#include "runtime/entity_id.h"
#include "runtime/position.h"
#include "storage/data_directory.h"
#include "tests/support/temporary_folder.h"

namespace odeon::storage {
namespace {

using namespace std::string_literals;

TEST(Format, TheShardHashIsPinned) {
  EXPECT_EQ(kShards, 64);
  EXPECT_EQ(shard_of("").value, 2);
  EXPECT_EQ(shard_of(std::string(300, 'x')).value, 20);
  EXPECT_EQ(EntityId("video", "demo").shard().value, 11);
  EXPECT_EQ(EntityId("lot", "a").shard().value, 26);
}

TEST(Format, AnEntitysKeyIsPinnedAndLeadsWithItsShard) {
  EXPECT_EQ(EntityId("video", "demo").key(Space::kEntity, 'r', "row"), "\13evideo\0\0\4demorrow"s);
}

TEST(Format, TheEncodingOfWritesIsPinned) {
  const std::string value(300, 'v');
  Writes writes;
  writes.put("k", value);
  writes.erase("e");
  writes.erase(Range{"a", "z"});
  write_applied(writes, {5}, {{258}, {3}});
  EXPECT_EQ(writes.bytes(), "\1\1k\254\2" + value + "\2\1e\0"s + "\3\1a\1z" +
                                "\1\2\5a\20\0\0\0\0\0\0\1\2\0\0\0\0\0\0\0\3"s);
}

TEST(Format, AWriteThatIsCutShortOrUnknownIsRefused) {
  Writes writes;
  writes.put("key", std::string(200, 'v'));
  const auto read = [](std::string_view bytes) { return take_write(bytes).value.size(); };
  EXPECT_EQ(read(writes.bytes()), 200);
  for (size_t size = 0; size < writes.size(); ++size) {
    EXPECT_THROW(read(writes.bytes().substr(0, size)), std::logic_error) << size;
  }
  EXPECT_THROW(read("\4\1k\1v"), std::logic_error);
}

TEST(Format, AnEntitysNameOfAnyBytesIsReadBackFromTheStartOfAKey) {
  for (const std::string& id : {""s, "\0\xff"s, std::string(200, 'x'), std::string(1024, '\0')}) {
    const EntityId entity = EntityId::decode(EntityId{"kind", id}.encoded() + "rest");
    EXPECT_EQ(entity.kind(), "kind");
    EXPECT_EQ(entity.id(), id);
  }
  EXPECT_THROW(EntityId("kind", std::string(1025, 'x')), std::logic_error);
}

TEST(Format, APrefixEndsJustAfterItsLastKey) {
  EXPECT_EQ(prefixed("ab").end, "ac");
  EXPECT_EQ(prefixed("a\x7f").end, "a\x80");
  EXPECT_EQ(prefixed("a\xff\xff").end, "b");
}

class Directory : public testing::Test {
 protected:
  // The error, without the folder's name.
  std::string claim() const {
    try {
      directory_.claim();
    } catch (const Error& error) {
      return std::string{error.what()}.substr(folder_.path().string().size());
    }
    return "(claimed)";
  }

  test::TemporaryFolder folder_;
  DataDirectory directory_{folder_.path()};
};

TEST_F(Directory, ANewOneGetsTheVersionAndIsLocked) {
  EXPECT_EQ(claim(), "(claimed)");
  EXPECT_EQ(directory_.read("FORMAT"), "1\n");
  EXPECT_EQ(claim(), " is in use by another Odeon");
}

TEST_F(Directory, ANewerFormatIsRefusedByName) {
  directory_.write("FORMAT", "2\n");
  EXPECT_EQ(claim(), " has format version 2, and this Odeon reads up to 1: upgrade it");
  EXPECT_EQ(directory_.read("FORMAT"), "2\n");
}

TEST_F(Directory, AnEmptyFormatFileIsNotTakenForANewFolder) {
  directory_.write("FORMAT", "");
  EXPECT_EQ(claim(), "/FORMAT does not hold a format version");
}

}  // namespace
}  // namespace odeon::storage

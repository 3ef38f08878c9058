#include "storage/net_effect.h"

#include <gtest/gtest.h>

namespace odeon::storage {
namespace {

std::string describe(const Writes& writes) {
  std::string text;
  for (const Write& write : net_effect({&writes, 1})) {
    text += write.operation == Write::Operation::kPut ? " +" : " -";
    text.append(write.key.substr(1)).append("=").append(write.value);
  }
  return text;
}

// That the net effect is the same is checked with the rest of the store, against its model.

TEST(NetEffect, KeepsEachKeysLastWriteInOrderOfKeys) {
  Writes writes;
  writes.put("0eb", "1");
  writes.put("0ea", "2");
  writes.put("0eb", "3");
  writes.erase("0ea");
  EXPECT_EQ(describe(writes), " -ea= +eb=3");
}

TEST(NetEffect, DropsOnlyALetterThatCameAndWent) {
  Writes writes;
  writes.put("0o1", "new");
  writes.erase("0o1");
  writes.erase("0o2");
  writes.put("0o3", "stays");
  EXPECT_EQ(describe(writes), " -o2= +o3=stays");
}

}  // namespace
}  // namespace odeon::storage

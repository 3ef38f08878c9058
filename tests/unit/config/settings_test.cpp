#include "config/settings.h"

#include <gtest/gtest.h>

#include <fstream>

#include "config/host_port.h"
#include "tests/support/temporary_folder.h"

namespace odeon::config {
namespace {

using namespace std::chrono_literals;

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(no error)";
}

class Setting : public testing::Test {
 protected:
  Setting() {
    settings_.flag("live.private", flag_);
    settings_.count("threads", count_, {1, 64});
    settings_.size("memory.cache", size_, {.least = kKiB});
    settings_.duration("http.idle", duration_);
    settings_.duration("live.retention", retention_);
    settings_.text("data", text_);
    settings_.list("http.origins", list_);
  }

  std::string assign(std::string_view assignment) {
    return error_of([&] { settings_.assign(assignment); });
  }

  // The error, without the file's name.
  std::string load(std::string_view content) {
    const std::string file = folder_.path() / "odeon.toml";
    std::ofstream{file} << content;
    const std::string error = error_of([&] { settings_.load(file); });
    return error.starts_with(file) ? error.substr(file.size()) : error;
  }

  test::TemporaryFolder folder_;
  Settings settings_;
  bool flag_ = false;
  size_t count_ = 2;
  size_t size_ = kMiB;
  Duration duration_ = 1s;
  std::optional<Duration> retention_ = 1h;
  std::string text_ = "default";
  std::vector<std::string> list_{"default"};
};

TEST_F(Setting, AFileSetsWhatItNamesAndTheCommandLineOverwritesIt) {
  ASSERT_EQ(load("threads = 8\nmemory.cache = 4096\n"
                 "[http]\norigins = ['a', 'b']\nidle = '2m'\n"
                 "[live]\nprivate = true\nretention = 'Forever'\n"),
            "(no error)");
  settings_.assign(" Threads = 64 ");
  EXPECT_EQ(count_, 64);
  EXPECT_EQ(size_, 4096);
  EXPECT_EQ(list_, (std::vector<std::string>{"a", "b"}));
  EXPECT_EQ(duration_, 2min);
  EXPECT_TRUE(flag_);
  EXPECT_FALSE(retention_);
  EXPECT_EQ(text_, "default");
}

TEST_F(Setting, AValueMayHoldAnEqualsSignAndAListMayBeEmptied) {
  settings_.assign("data=a=b");
  settings_.assign("http.origins=");
  EXPECT_EQ(text_, "a=b");
  EXPECT_TRUE(list_.empty());
}

TEST_F(Setting, AFileAsWindowsSavesItReadsTheSame) {
  ASSERT_EQ(load("\xef\xbb\xbfthreads = 3\r\ndata = 'x'"), "(no error)");
  EXPECT_EQ(count_, 3);
  EXPECT_EQ(text_, "x");
}

TEST_F(Setting, ABadValueIsToldWhatItMustBe) {
  EXPECT_EQ(assign("threads=65"), "threads must be a whole number from 1 to 64, not '65'");
  EXPECT_EQ(assign("live.private=yes"), "live.private must be true or false, not 'yes'");
  EXPECT_EQ(assign("data= "), "data must be text that is not empty, not ' '");
  EXPECT_EQ(assign("http.idle=0s"),
            "http.idle must be a duration such as 500ms, 10s, 15m, 12h or 30d, not '0s'");
  EXPECT_EQ(assign("live.retention=0d"),
            "live.retention must be forever, or a duration such as 15m, 12h or 30d, not '0d'");
  EXPECT_EQ(assign("memory.cache=1023"),
            "memory.cache must be a size such as 64KiB, 8MiB or 1GiB, of at least 1024 bytes, "
            "not '1023'");
  EXPECT_EQ(assign("threads"), "--set takes KEY=VALUE, not 'threads'");
}

TEST_F(Setting, AnUnknownKeyIsToldTheNearest) {
  EXPECT_EQ(assign("treads=1"), "unknown setting 'treads'; did you mean 'threads'?");
  EXPECT_EQ(assign("idle=1s"), "unknown setting 'idle'; did you mean 'http.idle'?");
}

TEST_F(Setting, AnErrorInAFileNamesItsLine) {
  EXPECT_EQ(load("\nthreads = 1.5"),
            ", line 2: threads must be a whole number from 1 to 64, not '1.5'");
  EXPECT_EQ(load("data = 2030-01-01"),
            ", line 1: data must be text, a number, true, false or a list");
  EXPECT_TRUE(load("\n\ndata = 'open").starts_with(", line 3: "));
}

TEST(HostPort, ReadsNamesAndBothFamiliesAndWritesThemBack) {
  for (const char* written : {"127.0.0.1:0", "[::1]:8080", "example.org:65535"}) {
    EXPECT_EQ(HostPort::parse("listen", written).text(), written);
  }
  EXPECT_EQ(HostPort::parse("listen", "[::1]:8080").host, "::1");
}

TEST(HostPort, RefusesAMissingPartOrAPortOutOfRange) {
  for (const std::string written :
       {"", "8080", ":8080", "host", "host:", "host:65536", "[::1]", "::1", "http://host:80"}) {
    EXPECT_EQ(error_of([&] { HostPort::parse("listen", written); }),
              "listen must be HOST:PORT, such as 127.0.0.1:8080, not '" + written + "'");
  }
}

}  // namespace
}  // namespace odeon::config

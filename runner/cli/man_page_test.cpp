#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runner/base/text.hpp"
#include "runner/testing/playground.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string one_line(std::string_view text) { return join(split_words(text), " "); }

// The indented lines of `text` that come after `heading` and before an empty line.
std::vector<std::string_view> lines_under(std::string_view text, std::string_view heading) {
  text = text.substr(text.find(heading) + heading.size());
  return split_lines(text.substr(0, text.find("\n\n")));
}

TEST(ManPage, HoldsAllThatTheHelpSays) {
  Playground playground;
  playground.write("gavel.1", playground.gavel({"--man-page"}).out);
  playground.environment["LC_ALL"] = "C.UTF-8";
  playground.environment["MANWIDTH"] = "1000";
  const Finished man = playground.start_program({"man", "--warnings=w", "--local-file", "gavel.1"}).wait();
  if (man.code == 127) GTEST_SKIP() << "man is not installed";
  ASSERT_EQ(man.code, 0) << man;
  EXPECT_EQ(man.err, "");
  const std::string page = one_line(man.out);
  EXPECT_THAT(page, Not(HasSubstr("{{")));
  EXPECT_THAT(page, HasSubstr(one_line(playground.gavel({"--version"}).out)));
  EXPECT_THAT(page, HasSubstr("pusher PusherBoy"));

  const std::string overview = playground.gavel({"--help"}).out;
  std::vector<std::string_view> commands = split_lines(overview);
  std::erase_if(commands, [](std::string_view line) { return !line.starts_with(' '); });
  ASSERT_GE(commands.size(), 10U);
  for (const std::string_view command : commands) {
    const std::string help = playground.gavel({split_words(command).front(), "--help"}).out;
    for (const char* heading : {"Usage: ", "[options]\n\n", "Examples:\n"}) {
      for (const std::string_view line : lines_under(help, heading)) EXPECT_THAT(page, HasSubstr(one_line(line)));
    }
    const std::string options = help.substr(help.find("\n\n", help.find("Examples:\n")));
    for (const std::string_view line : split_lines(options)) {
      if (!line.starts_with(' ')) continue;  // a heading
      for (const std::string& word : split_words(line)) {
        if (word != "[" && word != "]") {
          EXPECT_THAT(page, HasSubstr(word)) << line;
        }
      }
    }
  }
}

}  // namespace
}  // namespace gavel::testing

#include "runner/model/data_text.hpp"

#include <gtest/gtest.h>

#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using namespace std::string_literals;

std::string in_utf16(std::u16string_view text, bool big_endian = false) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto low = static_cast<char>(unit);
    const auto high = static_cast<char>(unit >> 8);
    bytes += big_endian ? std::string{high, low} : std::string{low, high};
  }
  return bytes;
}

TEST(WindowsText, ReadsUtf16WithOrWithoutAMark) {
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(from_windows_text(in_utf16(u"\uFEFF1 2\r\n", big_endian)), "1 2\n");
    EXPECT_EQ(from_windows_text(in_utf16(u"1 2\r\n是\r\n", big_endian)), "1 2\n是\n");
    EXPECT_EQ(from_windows_text(in_utf16(u"3", big_endian)), "3");
  }
  EXPECT_EQ(from_windows_text(in_utf16(u"不可能\r\n")), "不可能\n");
}

TEST(WindowsText, LeavesOtherDataAlone) {
  for (const std::string& bytes :
       {"1 2\n"s, "1\r\n2\n"s, "ab\0\n"s, "one\0two\0\r\n"s, "1\0\n"s, "\1\0\2\0\n\0"s, "7\0\0\0"s})
    EXPECT_EQ(from_windows_text(bytes), std::nullopt) << ::testing::PrintToString(bytes);
}

TEST(WindowsText, TestsInUnmarkedUtf16AreGradedAsText) {
  const Playground play;
  play.write("sum/1.in", in_utf16(u"1 2\n"));
  play.write("sum/1.ans", in_utf16(u"3\n"));
  EXPECT_EQ(grade(play, {"sum", play.write("a.py", kSumInPython)})["a.py"].verdict, "AC");
}

}  // namespace
}  // namespace gavel::testing

#include "checker/common/reader.hpp"

#include <gtest/gtest.h>

#include "checker/common/strict_reader.hpp"

namespace gavel {
namespace {

// Both read the format "N word\nM\n", and return the fault, if any.
std::string lenient_fault(std::string_view text) {
  try {
    Reader reader(text);
    reader.word("the word", reader.integer("N", 1, 9), "ab");
    reader.integer("M", -5, 5);
    reader.expect_end();
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string strict_fault(std::string_view text) {
  try {
    StrictReader reader(text);
    const auto length = reader.integer("N", 1, 9);
    reader.space();
    reader.word("the word", length, "ab");
    reader.end_line();
    reader.integer("M", -5, 5);
    reader.end_line();
    reader.expect_end();
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(Reader, ReturnsWhatItReads) {
  Reader reader(" -12 abba\tend\n");
  EXPECT_EQ(reader.integer("N", -20, 0), -12);
  EXPECT_EQ(reader.word("the word", 4, "ab"), "abba");
  EXPECT_FALSE(reader.at_end());
  EXPECT_EQ(reader.token("the rest"), "end");
  EXPECT_TRUE(reader.at_end());
}

TEST(Reader, BothAcceptTheExactFormat) {
  for (const char* text : {"2 ab\n0\n", "1 a\n-5\n", "9 aaaaabbbb\n5\n"}) {
    EXPECT_EQ(lenient_fault(text), "");
    EXPECT_EQ(strict_fault(text), "");
  }
}

TEST(Reader, OnlyTheStrictOneMindsTheLayout) {
  const std::pair<const char*, const char*> cases[] = {
      {"\357\273\2772 ab\n0\n", "line 1: expected N, not '\\xef'"},
      {"2 ab\r\n0\r\n", "line 1: expected the end of the line, not a carriage return"},
      {"2  ab\n0\n", "line 1: expected the word, not a space"},
      {"2\tab\n0\n", "line 1: expected a space, not '\\x09'"},
      {"2 ab \n0\n", "line 1: expected the end of the line, not a space"},
      {"2 ab\n\n0\n", "line 2: expected M, not the end of the line"},
      {"2 ab\n0", "line 2: expected the end of the line, not the end of the input"},
      {"2 ab\n0\n\n", "line 3: expected the end of the input, not the end of the line"},
      {"02 ab\n0\n", "line 1: N must be written 2, not '02'"},
      {"2 ab\n-0\n", "line 2: M must be written 0, not '-0'"},
  };
  for (const auto& [text, fault] : cases) {
    EXPECT_EQ(lenient_fault(text), "");
    EXPECT_EQ(strict_fault(text), fault);
  }
}

TEST(Reader, BothRefuseBadTokens) {
  const std::pair<const char*, const char*> cases[] = {
      {"0 a\n0\n", "line 1: N must be an integer from 1 to 9, not '0'"},
      {"1 a\n6\n", "line 2: M must be an integer from -5 to 5, not '6'"},
      {"1 a\n1x\n", "line 2: M must be an integer from -5 to 5, not '1x'"},
      {"1 a\n-\n", "line 2: M must be an integer from -5 to 5, not '-'"},
      {"1 a\n18446744073709551617\n", "line 2: M must be an integer from -5 to 5, not '18446744073709551617'"},
      {"2 a\n0\n", "line 1: the word must have length 2, not 1"},
      {"2 ac\n0\n", "line 1: character 2 of the word is 'c', not one of 'ab'"},
  };
  for (const auto& [text, fault] : cases) {
    EXPECT_EQ(lenient_fault(text), fault);
    EXPECT_EQ(strict_fault(text), fault);
  }
}

TEST(Reader, NamesTheLineOfAnEarlyOrLateEnd) {
  EXPECT_EQ(lenient_fault(""), "line 1: the input ends before N");
  EXPECT_EQ(lenient_fault("\n\n1 a\n\n"), "line 3: the input ends before M");
  EXPECT_EQ(lenient_fault("1 a\n0\n\nmore"), "line 4: expected the end of the input, not 'more'");
}

TEST(Quote, KeepsMessagesShortAndPrintable) {
  EXPECT_EQ(quote(std::string(1000, 'x')), "'" + std::string(24, 'x') + "...'");
  EXPECT_EQ(quote(std::string_view("\0\x1b[", 3)), "'\\x00\\x1b['");
}

}  // namespace
}  // namespace gavel

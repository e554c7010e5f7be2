#include "checker/linkgame/validator.hpp"

#include <gtest/gtest.h>

#include "checker/linkgame/model.hpp"

namespace gavel::linkgame {
namespace {

template <typename Read>
std::string fault_of(Read read) {
  try {
    read();
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string validator_fault(std::string_view text) {
  StrictReader reader(text);
  return fault_of([&reader] { validate(reader); });
}

std::string parser_fault(std::string_view text) {
  return fault_of([text] { parse(text); });
}

TEST(LinkgameInput, AcceptsEveryLimit) {
  std::vector<Case> cases(kMaxCases, {1, 1, {1}});
  cases.back() = {kMaxSide, kMaxSide, std::vector<Pattern>(kMaxSide * kMaxSide), kMaxSide - 1, kMaxSide - 1, kMaxTurns};
  cases.back().cells.back() = kMaxPattern;
  const std::string text = format(cases);
  EXPECT_EQ(validator_fault(text), "");
  EXPECT_EQ(format(parse(text)), text);
}

TEST(LinkgameInput, BothReadersRefuseWhatBreaksTheStatement) {
  const std::pair<const char*, const char*> cases[] = {
      {"0\n", "line 1: the number of cases S must be an integer from 1 to 20, not '0'"},
      {"21\n", "line 1: the number of cases S must be an integer from 1 to 20, not '21'"},
      {"1\n201 1\n", "line 2: the number of rows N must be an integer from 1 to 200, not '201'"},
      {"1\n1 0\n", "line 2: the number of columns M must be an integer from 1 to 200, not '0'"},
      {"1\n1 1\n-1\n", "line 3: a cell must be an integer from 0 to 2147483647, not '-1'"},
      {"1\n1 1\n2147483648\n", "line 3: a cell must be an integer from 0 to 2147483647, not '2147483648'"},
      {"1\n1 2\n1 1\n2 1 0\n", "line 4: the row X must be an integer from 1 to 1, not '2'"},
      {"1\n2 1\n1\n1\n1 2 0\n", "line 5: the column Y must be an integer from 1 to 1, not '2'"},
      {"1\n2 2\n1 0\n1 1\n1 2 0\n", "line 5: the cell (X, Y) must hold a tile"},
      {"1\n1 1\n1\n1 1 10001\n", "line 4: the number of turns K must be an integer from 0 to 10000, not '10001'"},
      {"1\n1 1\n1\n1 1 0\n7\n", "line 5: expected the end of the input, not '7'"},
  };
  for (const auto& [text, fault] : cases) {
    EXPECT_EQ(validator_fault(text), fault);
    EXPECT_EQ(parser_fault(text), fault);
  }
}

TEST(LinkgameInput, OnlyTheParserForgivesTheLayout) {
  for (const char* text : {"1\r\n1 2\r\n5 0\r\n1 1 3\r\n", "1 1 2 5 0 1 1 3", "1\n\n1 2\n5 0 \n1 1 3\n"}) {
    EXPECT_NE(validator_fault(text), "");
    EXPECT_EQ(format(parse(text)), "1\n1 2\n5 0\n1 1 3\n");
  }
}

}  // namespace
}  // namespace gavel::linkgame

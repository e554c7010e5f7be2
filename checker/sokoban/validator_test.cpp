#include "checker/sokoban/validator.hpp"

#include <gtest/gtest.h>

#include "checker/sokoban/model.hpp"

namespace gavel::sokoban {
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

TEST(SokobanInput, AcceptsEveryLimit) {
  Input input = {{kMaxSide, kMaxSide, std::vector<bool>(kMaxSide * kMaxSide, true), {0, 0}, {99, 0}, {99, 99}},
                 std::vector<std::string>(kMaxPlays, "u")};
  input.plays.back().assign(kMaxKeys, 'l');
  const std::string text = format(input);
  EXPECT_EQ(validator_fault(text), "");
  EXPECT_EQ(format(parse(text)), text);
}

TEST(SokobanInput, BothReadersRefuseWhatBreaksTheStatement) {
  const std::pair<const char*, const char*> cases[] = {
      {"101 1 1\n", "line 1: the width N must be an integer from 1 to 100, not '101'"},
      {"3 0 1\n", "line 1: the height M must be an integer from 1 to 100, not '0'"},
      {"3 1 201\n", "line 1: the number of plays S must be an integer from 1 to 200, not '201'"},
      {"1 3 1\n132\n1 r\n", "line 2: a row of the board must have length 1, not 3"},
      {"4 1 1\n1325\n1 r\n", "line 2: character 4 of a row of the board is '5', not one of '01234'"},
      {"3 1 1\n132\n10001 r\n", "line 3: the number of keys T must be an integer from 1 to 10000, not '10001'"},
      {"3 1 1\n132\n2 r\n", "line 3: the keys must have length 2, not 1"},
      {"3 1 1\n132\n1 R\n", "line 3: character 1 of the keys is 'R', not one of 'udlr'"},
      {"3 1 1\n132\n1 r\n1\n", "line 4: expected the end of the input, not '1'"},
  };
  for (const auto& [text, fault] : cases) {
    EXPECT_EQ(validator_fault(text), fault);
    EXPECT_EQ(parser_fault(text), fault);
  }
}

TEST(SokobanInput, NeedsOneOfEachPiece) {
  EXPECT_EQ(validator_fault("3 1 1\n130\n1 r\n"), "line 2: the board must have one target, not 0");
  EXPECT_EQ(parser_fault("3 1 1\n130\n1 r\n"), "line 2: the board has no target");
  EXPECT_EQ(validator_fault("2 2 1\n13\n32\n1 r\n"), "line 3: the board must have one box, not 2");
  EXPECT_EQ(parser_fault("2 2 1\n13\n32\n1 r\n"), "line 3: the board has a second box");
}

TEST(SokobanInput, OnlyTheParserForgivesTheLayout) {
  for (const char* text : {"3 1 1\r\n132\r\n1 r\r\n", "3 1 1 132 1 r", "3 1 1\n\n132 \n1 r\n"}) {
    EXPECT_NE(validator_fault(text), "");
    EXPECT_EQ(format(parse(text)), "3 1 1\n132\n1 r\n");
  }
}

}  // namespace
}  // namespace gavel::sokoban

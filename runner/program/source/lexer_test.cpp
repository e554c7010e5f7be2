#include "runner/program/source/lexer.hpp"

#include <gmock/gmock.h>

#include "runner/program/source/python_names.hpp"

namespace gavel {
namespace {

using ::testing::ElementsAre;

// With a bar after each token, and a line for each line that has any.
std::string cut_up(std::string_view source, const Syntax& syntax) {
  const std::vector<Token> tokens = tokenize(source, syntax);
  std::string text;
  for (const Tokens line : by_line(tokens)) {
    text += std::to_string(line[0].line) + ": ";
    for (const Token& token : line) text.append(token.text) += '|';
    text += '\n';
  }
  return text;
}

TEST(Lexer, TellsCodeFromCommentsAndLiterals) {
  EXPECT_EQ(cut_up("a$1 /* \"\n */ \"//\\\"\" // b\n\n'\"' <= 1'0'0 /* c", kCSyntax),
            "1: a$1|\n2: \"//\\\"\"|\n4: '\"'|<|=|1|'|0|'|0|\n");
  EXPECT_EQ(cut_up("a // '#' # b\n'''c\n'd''' ''", kPythonSyntax), "1: a|/|/|'#'|\n2: '''c\n'd'''|\n3: ''|\n");
  EXPECT_EQ(cut_up("&'a str\n'", kCSyntax), "1: &|'|a|str|\n2: '|\n");
  EXPECT_EQ(without_comments("f(\"a\"); // b", kCSyntax).bare, "f(\" \");     ");
}

TEST(Lexer, TakesLinearTimeOverALiteralThatNeverCloses) {
  std::string source = "\"";
  for (int count = 0; count < 300'000; ++count) source += "\\\"";
  EXPECT_EQ(tokenize(source, kCSyntax).size(), source.size());
}

TEST(PythonText, HasTheImportsAndTheTopLevelsNames) {
  const Code code = without_comments(
      "import a.x, b as y; from c import (z,\n w)\nfrom . import v\nif 1: import d\n__import__('e.u')\n"
      "async def f():\n  def inner(): pass\nclass G: pass\nh = lambda: 'import t'\ni = 1\n",
      kPythonSyntax);
  EXPECT_THAT(python_imports(code), ElementsAre("a", "b", "c", "d", "e"));
  EXPECT_THAT(python_definitions(code), ElementsAre("G", "f", "h"));
}

}  // namespace
}  // namespace gavel

#include "runner/formats/plain/pairing.hpp"

#include <gmock/gmock.h>

#include "runner/base/text.hpp"

namespace gavel {
namespace {

// "input>answer" for each pair, then "input>" and ">answer" for the lone files.
std::string paired(const std::string& names) {
  const std::vector<std::string> words = split_words(names);
  const Pairing pairing = pair_files({words.begin(), words.end()});
  std::vector<std::string> found;
  found.reserve(words.size());
  for (const FilePair& pair : pairing.pairs) found.push_back(pair.input.string() + ">" + pair.answer.string());
  for (const fs::path& input : pairing.lone_inputs) found.push_back(input.string() + ">");
  for (const fs::path& answer : pairing.lone_answers) found.push_back(">" + answer.string());
  return join(found, " ");
}

TEST(Pairing, FindsEachUsualLayout) {
  for (const std::string layout : {"1.in>1.ans", "1.IN>1.OUT", "input1.txt>output1.txt", "in/1.txt>out/1.txt",
                                   "input/input0.txt>output/output0.txt", "01>01.a", "x.in.1>x.out.1",
                                   "x.in.1a>x.out.1a", "1.in>1.sol", "t1.in1>t1.ou1", "1_input.txt>1_expected.txt",
                                   "input.txt>output.txt", "inside.in>inside.out", "I.1>O.1", "x/i.10>x/o.10"}) {
    EXPECT_EQ(paired(replace_all(layout, ">", " ")), layout);
  }
}

TEST(Pairing, OrdersByNumberAndNamesWhatIsLeftOver) {
  EXPECT_EQ(paired("in10.txt out10.txt in2.txt out2.txt"), "in2.txt>out2.txt in10.txt>out10.txt");
  EXPECT_EQ(paired("1.in 1.out 1.ans"), "1.in>1.ans");
  EXPECT_EQ(paired("1.in 2.out"), "1.in> >2.out");
  EXPECT_EQ(paired("sol.cpp input.py output.py README.md a.out sol notes.txt"), "");
}

}  // namespace
}  // namespace gavel

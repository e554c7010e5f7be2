#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

// A problem in four small programs: read n and n numbers, and print the greatest.
constexpr const char* kGenerator = R"(#include <stdio.h>
#include <stdlib.h>
int main(int count, char** words) {
  srand(atoi(words[1]));
  int n = count > 2 ? atoi(words[2]) : 5 + rand() % 30;
  printf("%d\n", n);
  while (n-- > 0) printf("%d%c", rand() % 1000, n > 0 ? ' ' : '\n');
}
)";
constexpr const char* kValidator = R"(#include <stdio.h>
int main(void) {
  int n, x;
  if (scanf("%d", &n) != 1 || n < 1 || getchar() != '\n') return 43;
  while (n-- > 0) if (scanf("%d", &x) != 1 || x < 0 || getchar() != (n > 0 ? ' ' : '\n')) return 43;
  return getchar() == EOF ? 42 : 43;
}
)";

// The solution, with `fault` done for each number x.
std::string solution(const std::string& fault) {
  return "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n"
         "int main(void) { int n, x, best = 0; scanf(\"%d\", &n); while (n-- > 0) { scanf(\"%d\", &x); " +
         fault + "; if (x > best) best = x; } printf(\"%d\\n\", best); }\n";
}

class Stress : public ::testing::Test {
 protected:
  void SetUp() override {
    playground_.write("max/gen.c", kGenerator);
    playground_.write("max/valid.c", kValidator);
    playground_.write("max/right.c", solution(""));
    playground_.write("max/generators/gavel.yaml",
                      "generators: [{program: gen.c, args: ['{seed}', '{size}'], max_size: 200}]\n"
                      "reference: {program: right.c}\nvalidators: [valid.c]\n");
  }

  Finished stress(Words arguments) const {
    arguments.insert(arguments.begin(), "stress");
    arguments.insert(arguments.end(), {"--seconds", "300", "--shrink-seconds", "300"});
    return playground_.gavel(arguments);
  }

  std::string saved_input() const {
    for (const fs::path& file : list_folder(playground_ / "found")) {
      if (file.extension() == ".in") return read_file(file, mib(1));
    }
    return "none was saved";
  }

  // Runs the command that a finding ends with.
  Finished reproduce(const Finished& finding) const {
    constexpr std::string_view kLead = "To reproduce it: ";
    return playground_.start_program({"bash", "-c", finding.out.substr(finding.out.find(kLead) + kLead.size())}).wait();
  }

  Playground playground_;
};

TEST_F(Stress, FindsEachVerdictAndCutsTheInputDownToItsCause) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"WA", "if (x > 990) continue"},
      {"RTE", "if (x > 990) abort()"},
      {"TLE", "while (x > 990 && clock() < 9 * CLOCKS_PER_SEC) {}"},
      {"MLE", "static volatile char big[40 << 20]; for (int i = 0; x > 990 && i < 40 << 20; i += 4096) big[i] = 1"}};
  for (const auto& [verdict, fault] : faults) {
    fs::remove_all(playground_ / "found");
    const Finished found = stress({"max", playground_.write("my $(wrong).c", solution(fault)), "--out", "found",
                                   "--memory-limit", "32", "--time-limit", verdict == "TLE" ? "0.05" : "2"});
    EXPECT_EQ(found.code, 1) << found.err;
    EXPECT_THAT(found.out,
                AllOf(HasSubstr("Input\n1\n991\n"), HasSubstr("reference's output\n991\n"), HasSubstr(verdict + ": ")));
    EXPECT_EQ(saved_input(), "1\n991\n");
    EXPECT_THAT(reproduce(found).out, HasSubstr(verdict));
  }
}

TEST_F(Stress, WorksFromThreeLooseFilesAndDoesNotCutWithoutAValidator) {
  const Finished found = stress({playground_.write("wrong.c", solution("if (x > 900) continue")), "--generator",
                                 "max/gen.c", "--reference", "max/right.c"});
  EXPECT_EQ(found.code, 1) << found.err;
  EXPECT_THAT(found.out, HasSubstr("Input\n5\n"));  // the least that this generator makes
  const auto from_the_input = [](const std::string& out) { return out.substr(out.find("Input\n")); };
  EXPECT_EQ(from_the_input(reproduce(found).out).substr(0, 60), from_the_input(found.out).substr(0, 60));
}

TEST_F(Stress, ASmallCaseIsCutWithoutWaitingForTheGenerator) {
  // It makes one case, and no other.
  playground_.write("once.c", R"(#include <stdio.h>
#include <stdlib.h>
int main(int count, char** words) { puts("3\n5 995 7"); return atoi(words[1]) != 1; })");
  const Finished found = stress(
      {"max", playground_.write("wrong.c", solution("if (x > 990) continue")), "--generator", "once.c", "--jobs", "1"});
  EXPECT_THAT(found.out, HasSubstr("Input\n1\n991\n")) << found;
}

TEST_F(Stress, PassesARightSolution) {
  const Finished run = stress({"max", "max/right.c", "--count", "300"});
  EXPECT_EQ(run.code, 0);
  EXPECT_THAT(run.out, HasSubstr("No failure in 300 cases"));
}

TEST_F(Stress, BlamesTheGeneratorOrTheReferenceWhenTheyFail) {
  playground_.write("crashes.c", "int main(void) { return 7; }\n");
  playground_.write("invalid.c", "#include <stdio.h>\nint main(void) { puts(\"0\"); }\n");
  const std::vector<std::pair<Words, std::string>> cases{
      {{"max", "max/right.c", "--generator", "crashes.c"}, "the generator exited with code 7 (seed 1)"},
      {{"max", "crashes.c", "--generator", "invalid.c"}, "the generator made an invalid input"},
      {{"max", "max/right.c", "--reference", "crashes.c"}, "the reference exited with code 7"},
      {{"pusher", "crashes.c", "--reference", "invalid.c"}, "the reference's answer is wrong"}};
  for (const auto& [arguments, reason] : cases) {
    const Finished run = stress(arguments);
    EXPECT_EQ(run.code, 3);
    EXPECT_THAT(run.err, HasSubstr(reason));
    EXPECT_EQ(run.out, "");
  }
}

TEST_F(Stress, ShrinksWithABuiltInsShrinker) {
  const std::string wrong = built_in("sokoban") / "submissions/wrong_answer/walls_ignored.cpp";
  const Finished found = stress({"sokoban", wrong, "--out", "found"});
  EXPECT_EQ(found.code, 1) << found.err;
  EXPECT_LE(saved_input().size(), 32U) << saved_input();
  EXPECT_EQ(grade(playground_, {"found", wrong})["walls_ignored.cpp"].verdict, "WA");
}

TEST_F(Stress, GenRepeatsItselfAndWritesASetThatKeepsTheChecker) {
  const Words one{"gen", "pusher", "--seed", "18446744073709551615", "--size", "30", "--profile", "merge"};
  EXPECT_THAT(playground_.gavel(one).out, AllOf(HasSubstr("."), playground_.gavel(one).out));
  EXPECT_THAT(playground_.gavel({"gen", "pusher", "--seed", "1", "--profile", "marge"}).err,
              HasSubstr("Did you mean 'merge'?"));

  ASSERT_EQ(playground_.gavel({"gen", "pusher", "--seed", "1", "--count", "12", "--size", "20", "--out", "set"}).code,
            0);
  // The plain solver's answers differ from the reference's, so only the checker can accept them.
  const Graded graded = grade(playground_, {"set", built_in("pusher") / "submissions/accepted/plain.cpp"});
  EXPECT_EQ(graded["plain.cpp"].verdict, "AC") << graded["plain.cpp"].message;
  EXPECT_EQ(graded["plain.cpp"].tests.size(), 12U);
  EXPECT_THAT(graded.err, Not(HasSubstr("warning")));
}

}  // namespace
}  // namespace gavel::testing

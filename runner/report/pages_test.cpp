// The report and the feedback pages, from Results that are made up here. browser_test.py then uses them.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "runner/report/feedback.hpp"
#include "runner/report/html.hpp"
#include "runner/report/made_up.hpp"
#include "runner/report/score_text.hpp"
#include "runner/testing/in_browser.hpp"

namespace gavel {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using testing::Playground;
using namespace made_up;

constexpr const char* kLongTestName = "secret/group-of-large-inputs/07-all-values-are-equal-and-negative";

std::shared_ptr<const Snapshot> snapshot_of(std::vector<SourceFile> files) {
  return std::make_shared<const Snapshot>(Snapshot{.files = std::move(files)});
}

std::shared_ptr<const Evidence> evidence_of(const std::string& input) {
  return std::make_shared<const Evidence>(Evidence{.input = {.file_size = input.size(), .before = input}});
}

// A crash on a secret test, in line 90 of the 150 in the second file.
void add_crash(Results& results, const std::string& name) {
  std::string code = "/* a comment\r\n   of two lines */\r\n";
  for (int line = 3; line < 150; ++line) code += fmt::format("  int step{:03};\r\n", line);
  code += "// " + std::string(300, '-') + " far right\r\n";
  SubmissionResult& result = add(results, name, "a", Verdict::RTE, 0);
  result.submission.snapshot = snapshot_of({{"a.c", testing::kSumInC}, {"steps.c", code}});
  result.tests[0].name = kLongTestName;
  result.cause = Cause{"out-of-bounds", "steps.c", 90, "  int step090;", "index 31337 of 5", "an index is too large"};
}

// It fails the sample, which is worth nothing, and then groups of 10 and 60 points.
void add_losses(Results& results, const std::string& name) {
  SubmissionResult& result = add(results, name, "b", Verdict::WA, 30);
  result.tests = {{{Verdict::WA, "wrong on the sample"}, "sample/1"},
                  {{Verdict::WA, "wrong on a small one"}, "secret/small/1"},
                  {{}, "secret/medium/1"},
                  {{Verdict::TLE, "too slow"}, "secret/large/1"}};
  result.tests[0].shared = true;
  for (const std::size_t test : {0, 1, 3})
    result.tests[test].evidence = evidence_of("data of " + result.tests[test].name);
  result.losses = {{"large", 60, 60, "", 3}, {"small", 10, 10, "", 1}};
  result.deciding_test = 3;
  result.verdicts_test = 0;
}

void add_markup(Results& results) {
  SubmissionResult& result = add(results, kMarkup, "a", Verdict::RTE, 0, "7");
  result.message = result.hint = result.compiler_log = result.language = result.submission.path = kMarkup;
  result.submission.snapshot = snapshot_of({{kMarkup, kMarkup}});
  result.cause = Cause{kMarkup, kMarkup, 1, kMarkup, kMarkup, kMarkup};
  result.losses = {{kMarkup, 60, 60, kMarkup, 0}, {kMarkup, 40, 40, "", 0}};
  const Excerpt excerpt{1, 1, kMarkup, kMarkup, kMarkup, true};
  const std::string picture =
      R"svg(<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30" onload="alert(3)"><script>alert(4)</script></svg>)svg";
  result.tests[0].name = kMarkup;
  result.tests[0].shared = true;
  result.tests[0].evidence = std::make_shared<Evidence>(Evidence{
      excerpt, excerpt, excerpt, kMarkup, kMarkup, kMarkup, {{"judgeimage.svg", "image/svg+xml", picture}}, kMarkup});
  results.unmatched = {{kMarkup, kMarkup, kMarkup, "7"}};
  results.missing = {{kMarkup, "7", "b", kMarkup}};
}

//           Apples  Bees
// Ann       AC      WA 83.33
// 李伟 (1)  AC      WA 30
// Bob       RTE     AC
// Cy        RTE     TLE
// 李伟 (2)  CE      -
// Zoë       -       -
Results six_people() {
  Results results = contest(4);
  add(results, "Ann", "a", Verdict::AC, 100);
  add(results, "Ann", "b", Verdict::WA, 250.0 / 3);
  add(results, "李伟", "a", Verdict::AC, 100, "1");
  add(results, "李伟", "a", Verdict::CE, 0, "2");
  add_losses(results, "李伟");
  results.submissions.back().submission.id = "1";
  add_crash(results, "Bob");
  add(results, "Bob", "b", Verdict::AC, 100);
  add_crash(results, "Cy");
  add(results, "Cy", "b", Verdict::TLE, 5);
  results.missing = {{"李伟", "2", "b", "b.docx: a Word file"}, {"Zoë", "", "a"}, {"Zoë", "", "b"}};
  results.submissions[3].submission.path = "class.zip/李伟_2_assignsubmission_file/a.c";
  results.unmatched = {{"class.zip/李伟_2_assignsubmission_file/b.docx", "a Word file", "李伟", "2"},
                       {"class.zip/stray.c", "nobody's"}};
  return results;
}

Results five_hundred_people() {
  constexpr std::size_t kTests = 40;
  Results results = contest(kTests);
  for (int person = 1; person <= 500; ++person) {
    for (const std::string problem : {"a", "b"}) {
      const int score = problem == "a" ? 100 : person % 101;
      SubmissionResult& result =
          add(results, fmt::format("Student {}", person), problem, score == 100 ? Verdict::AC : Verdict::WA, score);
      result.submission.snapshot = snapshot_of({{"sum.c", testing::kSumInC}});
      for (std::size_t test = 2; test <= kTests; ++test) result.tests.push_back({{}, fmt::format("secret/{}", test)});
    }
  }
  return results;
}

Results twelve_problems() {
  Results results;
  for (char letter = 'a'; letter < 'm'; ++letter) {
    const std::string name(1, letter);
    results.problems.push_back({name, "Fibonacci " + name, Seconds(1), mib(256), 100, 1});
    add(results, "Maximiliane Featherstonehaugh", name, Verdict::WA, 250.0 / 3);
    for (int person = 0; person < 40; ++person) add(results, fmt::format("Łukasz {}", person), name, Verdict::WA, 1);
  }
  return results;
}

class InBrowser : public ::testing::TestWithParam<std::string> {};

TEST_P(InBrowser, PagesWork) {
  const Playground playground;
  Results results = six_people();
  playground.write("report.html", text_of(write_html_report, results));
  write_feedback(playground / "feedback", results);

  // Every row and every column moves.
  std::swap(results.problems[0], results.problems[1]);
  for (const char* problem : {"a", "b"}) add(results, "Late", problem, Verdict::AC, 100);
  playground.write("regraded.html", text_of(write_html_report, results));

  results = contest();
  add_markup(results);
  playground.write("markup.txt", kMarkup);
  playground.write("markup.html", text_of(write_html_report, results));
  write_feedback(playground / "markup", results);

  playground.write("large.html", text_of(write_html_report, five_hundred_people()));
  playground.write("wide.html", text_of(write_html_report, twelve_problems()));
  playground.write("board.html", text_of(write_scoreboard_page, twelve_problems()));
  testing::test_in_browser(playground, "browser_test.py", GetParam());
}

INSTANTIATE_TEST_SUITE_P(Html, InBrowser, ::testing::Values("chromium", "firefox"),
                         [](const auto& browser) { return browser.param; });

TEST(Feedback, GivesTheCausesValuesOnlyOfASharedTest) {
  const Playground playground;
  Results results = contest();
  add_crash(results, "secret");
  add_crash(results, "shared");
  results.submissions.back().tests[0].shared = true;
  add_crash(results, "unknown");
  results.submissions.back().deciding_test.reset();
  // The verdict is from a sample, but the cause is not.
  add_losses(results, "mixed");
  results.submissions.back().cause = results.submissions.front().cause;
  write_feedback(playground / "pages", results);
  EXPECT_THAT(playground.read("pages/shared.html"), HasSubstr("index 31337 of 5"));
  for (const std::string name : {"secret", "unknown", "mixed"}) {
    EXPECT_THAT(playground.read("pages/" + name + ".html"),
                AllOf(HasSubstr("Access out of bounds"), HasSubstr("line 90"), HasSubstr("an index is too large"),
                      Not(HasSubstr("31337")), Not(HasSubstr("data of secret"))))
        << name;
  }
}

TEST(Html, OffersNoJumpToALineThatItDoesNotShow) {
  Results results = contest();
  add_crash(results, "ann");
  EXPECT_THAT(text_of(write_html_report, results), HasSubstr("Show in the source"));
  results.submissions[0].cause->line = 151;
  EXPECT_THAT(text_of(write_html_report, results), AllOf(HasSubstr("line 151"), Not(HasSubstr("Show in the source"))));
}

TEST(ScoreText, IsShortButNeverLooksFullOrEmptyWrongly) {
  EXPECT_EQ(score_text(250.0 / 3, 100), "83.33");
  EXPECT_EQ(score_text(12.5, 100), "12.5");
  EXPECT_EQ(score_text(100, 100), "100");
  EXPECT_EQ(score_text(0, 100), "0");
  EXPECT_EQ(score_text(99.999, 100), "99.99");
  EXPECT_EQ(score_text(100 - 1e-9, 100), "100");
  EXPECT_EQ(score_text(0.001, 100), "0.01");
  EXPECT_EQ(score_text(-1e-12), "0");
  EXPECT_EQ(score_text(-2.505001), "-2.51");
  EXPECT_EQ(score_text(0.00123456), "0.00123");
}

}  // namespace
}  // namespace gavel

// The reports, from Results that are made up here.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <pugixml.hpp>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/model/standings.hpp"
#include "runner/report/csv.hpp"
#include "runner/report/feedback.hpp"
#include "runner/report/html.hpp"
#include "runner/report/json.hpp"
#include "runner/report/junit.hpp"
#include "runner/report/made_up.hpp"
#include "runner/report/terminal.hpp"
#include "runner/testing/playground.hpp"

namespace gavel {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using testing::Playground;
using namespace made_up;

Results small_class() {
  Results results = contest();
  add(results, "李伟", "a", Verdict::AC, 100, "1");
  add(results, "李伟", "b", Verdict::WA, 12.5, "1").hint = "a prompt";
  add(results, "李伟", "a", Verdict::CE, 0, "2").submission.notes = {"attempt 2 of 2"};
  add(results, "ann", "a", Verdict::WA, 0);
  add(results, "ann", "a", Verdict::AC, 100);
  add(results, "ann", "b", Verdict::TLE, 12.5);
  add(results, "bob", "a", Verdict::AC, 100);
  add(results, "bob", "b", Verdict::JE, std::nullopt);
  results.missing = {{"李伟", "2", "b", "only a Word file"}};
  results.unmatched = {{"b.docx", "no source", "李伟", "2"}, {"stray.c", "nobody's"}};
  return results;
}

void write_plain(std::ostream& out, const Results& results) { write_terminal_report(out, results, {}); }

TEST(Scoreboard, ComesLastWithSharedRanksAndAlignedNames) {
  EXPECT_THAT(text_of(write_plain, small_class()),
              ::testing::EndsWith("  Rank  Contestant        a         b  Total\n"
                                  "     1  ann         100 AC   12.5 TLE  112.5\n"
                                  "     1  李伟 (1)    100 AC   12.5 WA   112.5\n"
                                  "     ?  bob         100 AC      ? JE   100+?\n"
                                  "     4  李伟 (2)      0 CE      -          0\n"
                                  "  ? The judge failed (JE), so the score is unknown. It is not a zero.\n"));
}

TEST(Scoreboard, IsLeftOutForOneSubmission) {
  Results results = contest();
  add(results, "ann", "a", Verdict::WA, 0);
  EXPECT_THAT(text_of(write_plain, results), AllOf(HasSubstr("why"), Not(HasSubstr("Rank"))));
}

TEST(Standings, AJudgeErrorYieldsOnlyToAFullScore) {
  Results results = contest();
  add(results, "ann", "a", Verdict::JE, std::nullopt);
  add(results, "ann", "a", Verdict::AC, 100);
  add(results, "ann", "b", Verdict::WA, 60);
  add(results, "ann", "b", Verdict::JE, std::nullopt);
  const Standing standing = rank_contestants(results).at(0);
  EXPECT_EQ(standing.entries[0].score(), 100);
  EXPECT_EQ(standing.entries[1].score(), std::nullopt);
}

TEST(Standings, WhereLowerIsBetterOnlyAnAcceptedScoreCounts) {
  Results results = contest();
  results.problems[0] = {.name = "a", .lower_is_better = true};
  const auto hand_in = [&](const char* name, const char* problem, Verdict verdict, double score) {
    add(results, name, problem, verdict, score).package_verdict = verdict;
  };
  hand_in("high", "a", Verdict::AC, 90);
  hand_in("low", "a", Verdict::WA, 0);
  hand_in("low", "a", Verdict::AC, 30);
  hand_in("low", "a", Verdict::AC, 10);
  hand_in("failed", "a", Verdict::WA, 0);
  hand_in("failed", "b", Verdict::WA, 5);
  const auto ranking = [&] {
    std::vector<std::string> rows;
    for (const Standing& row : rank_contestants(results)) {
      rows.push_back(fmt::format("{} {} {}", row.rank.value_or(0), row.name, row.points));
    }
    return rows;
  };
  EXPECT_THAT(ranking(), ElementsAre("1 failed 5", "2 low 0", "3 high 0"));
  EXPECT_THAT(text_of(write_html_report, results), HasSubstr("left out of the total"));
  results.problems[1].lower_is_better = true;
  EXPECT_THAT(ranking(), ElementsAre("1 low 10", "2 high 90", "3 failed 0"));
  EXPECT_THAT(text_of(write_html_report, results), HasSubstr(">50<"));  // the median of 10 and 90
}

TEST(Reports, AllListWhatWasNotGradedAndTheHintsAndNotes) {
  for (const auto write : {write_plain, write_json_report, write_csv_report, write_junit_report, write_html_report}) {
    EXPECT_THAT(text_of(write, small_class()),
                AllOf(HasSubstr("b.docx"), HasSubstr("stray.c"), HasSubstr("only a Word file"), HasSubstr("a prompt"),
                      HasSubstr("attempt 2 of 2")));
  }
  EXPECT_THAT(text_of(write_json_report, small_class()), HasSubstr(R"("message":"why","hint":"a prompt")"));
}

TEST(Csv, HasARowForEachContestantAndNoZeroForAJudgeError) {
  EXPECT_THAT(split_lines(text_of(write_csv_report, small_class())),
              ElementsAre("\xEF\xBB\xBF"
                          "contestant,id,a,b,total,rank,notes,files of no contestant",
                          ::testing::StartsWith("ann,,100,12.5,112.5,1,"), "bob,,100,JE,JE,,\"b: JE, why\",",
                          ::testing::StartsWith("李伟,1,100,12.5,112.5,1,"), ::testing::StartsWith("李伟,2,0,0,0,4,")));
}

TEST(Csv, HasNoFormula) {
  for (const auto& [name, cell] : std::map<std::string, std::string>{{"=1+1", "'=1+1"},
                                                                     {" @a", "' @a"},
                                                                     {"-2", "'-2"},
                                                                     {"＋1", "'＋1"},
                                                                     {"\t=1\r\n=2", R"(\t=1\r\n=2)"},
                                                                     {"a;=1", "\"a;'=1\""},
                                                                     {"a\",b", R"("a"",b")"}}) {
    Results results = contest();
    add(results, name, "a", Verdict::AC, 100, name);
    EXPECT_THAT(text_of(write_csv_report, results), HasSubstr("\r\n" + cell + "," + cell + ",100,"));
  }
}

TEST(Junit, TellsFailuresFromErrorsAndHoldsAnyBytes) {
  Results results = small_class();
  add(results, kMarkup, "a", Verdict::CE, 0).compiler_log = "]]>\x01\xFF\nsecond line";
  const std::string xml = text_of(write_junit_report, results);
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(xml.c_str()));
  EXPECT_TRUE(is_utf8(xml));
  const pugi::xml_node root = document.child("testsuites");
  EXPECT_EQ(root.attribute("tests").as_uint(), document.select_nodes("//testcase").size());
  EXPECT_EQ(root.attribute("failures").as_int(), 6);
  EXPECT_EQ(document.select_nodes("//failure").size(), 6);
  EXPECT_EQ(document.select_nodes("//testsuite[@name='b: bob']//error").size(), 1);
  const pugi::xml_node suite = root.find_child_by_attribute("name", (std::string("a: ") + kMarkup).c_str());
  EXPECT_STREQ(suite.child("testcase").child_value("failure"), "why\n\n]]>\\x01\\xFF\nsecond line");
}

TEST(Junit, GivesTheCauseWithTheTestThatItExplains) {
  Results results = contest();
  SubmissionResult& result = add(results, "ann", "a", Verdict::WA, 0);
  result.tests.push_back({{Verdict::RTE, "it crashed"}, "secret/2"});
  result.verdicts_test = 0;
  result.deciding_test = 1;
  result.cause = Cause{"out-of-bounds", "a.c", 11, "\tv[i] = a < b;", "index 7 of 5", "an index is too large"};
  add(results, "bob", "a", Verdict::WA, 0).cause = Cause{.kind = "letter-case", .text = "only the case differs"};
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(text_of(write_junit_report, results).c_str()));
  std::vector<std::string> texts;
  for (const pugi::xpath_node& failure : document.select_nodes("//failure")) {
    texts.emplace_back(failure.node().child_value());
  }
  EXPECT_THAT(texts, ElementsAre("why", "it crashed\nCause: out-of-bounds at a.c:11: index 7 of 5\n    v[i] = a < b;",
                                 "why\nCause: letter-case: only the case differs"));
}

TEST(Feedback, GivesEveryNameAFileOfItsOwn) {
  const Playground playground;
  const std::vector<std::string> names{"../up",
                                       "up",
                                       "Ann",
                                       "ann",
                                       "Zoë",
                                       "Zoe\u0308",
                                       "",
                                       "..",
                                       "CON",
                                       "a\nb",
                                       "\xFF",
                                       "李伟",
                                       "report",
                                       std::string(300, 'x') + "1",
                                       std::string(300, 'x') + "2"};
  Results results = contest();
  for (const std::string& name : names) add(results, name, "a", Verdict::AC, 100);
  write_feedback(playground / "new/pages", results, {"report.html"});
  EXPECT_EQ(list_files(playground / "new/pages").size(), names.size());
  EXPECT_EQ(list_folder(playground / "new").size(), 1);
  EXPECT_TRUE(is_file(playground / "new/pages/李伟.html"));
  for (const char* file : {"ann.html", "Zoë.html", "CON.html", "report.html"}) {
    EXPECT_FALSE(is_file(playground / "new/pages" / file)) << file;
  }
}

}  // namespace
}  // namespace gavel

#include "runner/model/rules/conventions.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace gavel {
namespace {

constexpr RunLimits kToolLimits{Seconds(60), Seconds(61), mib(64)};

// "WA score 5: the message".
std::string in_one_line(const CheckResult& result) {
  return std::string(to_text(result.verdict)) + (result.score ? " score " + to_text(*result.score) : "") +
         (result.share ? " share " + to_text(*result.share) : "") + ": " + result.message;
}

Outcome exit_with(int code, std::string errors = {}) { return {{.exit_code = code}, std::move(errors)}; }

TEST(KattisVerdict, IsReadFromTheExitCodeAndTheFeedbackFiles) {
  struct Case {
    Outcome outcome;
    Feedback feedback;
    const char* start;
  };
  const std::vector<Case> cases{
      {exit_with(42), {.judge_message = "fine"}, "AC: "},
      {exit_with(42), {.score = " 2.5\n"}, "AC score 2.5: "},
      {exit_with(42), {.score_multiplier = "0.5"}, "AC share 0.5: "},
      {exit_with(42), {.score = "many"}, "AC score nan: "},
      {exit_with(43), {.score = "5"}, "WA: the checker rejected the output, and gave no reason"},
      {exit_with(43, "noise"), {.judge_message = "too\r\nshort\n\ndetail", .team_message = "no"}, "WA: too short"},
      {exit_with(43, "noise"), {.judge_message = "\n", .team_message = "no"}, "WA: no"},
      {exit_with(43, "on stderr"), {}, "WA: on stderr"},
      {exit_with(0), {}, "JE: the checker exited with code 0 (it must exit with 42"},
      {{{.signal = SIGSEGV}}, {}, "JE: the checker crashed"},
      {{{.exit_code = 42, .stopped_by = Limit::wall}}, {}, "JE: the checker did not finish within 60 s"},
  };
  for (const Case& one : cases) {
    EXPECT_THAT(in_one_line(read_kattis_verdict(one.outcome, kToolLimits, one.feedback, "checker")),
                ::testing::StartsWith(one.start));
  }
}

TEST(TestlibVerdict, ComesAfterWhatTheCheckerPrintedItself) {
  const auto read = [](int code, const char* errors) {
    return in_one_line(read_testlib_verdict(exit_with(code, errors), kToolLimits, "checker"));
  };
  EXPECT_EQ(read(0, "n = 3\npartially correct (0) bad\n"), "WA share 0: partially correct (0) bad");
  EXPECT_EQ(read(7, "ok so far\npoints 40 some\n"), "WA score 40: points 40 some");
  EXPECT_EQ(read(1, "points read: 3\nwrong answer too far\n"), "WA: too far");
  EXPECT_THAT(read(7, "points points_info=3\n"), ::testing::StartsWith("JE"));
}

TEST(OtherVerdicts, AreReadByEachJudgesRule) {
  const auto cms = [](int code, const char* output) {
    return in_one_line(read_cms_verdict(exit_with(code, "why"), kToolLimits, output));
  };
  const auto lemon = [](const std::optional<std::string>& score) {
    return in_one_line(read_lemon_verdict(exit_with(0), kToolLimits, score, "why", 20));
  };
  const auto by_code = [](Convention convention, int code, const char* errors) {
    return in_one_line(read_exit_code_verdict(exit_with(code, errors), kToolLimits, "", convention));
  };
  const std::vector<std::pair<std::string, const char*>> cases{
      {cms(0, "1.0\n"), "AC"},
      {cms(0, "0.25\n"), "WA share 0.25: why"},
      {cms(0, "0\n"), "WA: why"},
      {cms(0, "40\n"), "JE"},
      {cms(0, ""), "JE"},
      {cms(1, "1\n"), "JE"},
      {lemon("20\n"), "AC"},
      {lemon("5"), "WA share 0.25: why"},
      {lemon("21"), "AC"},
      {lemon("-1"), "JE"},
      {lemon(std::nullopt), "JE"},
      {by_code(Convention::hustoj, 0, ""), "AC"},
      {by_code(Convention::hustoj, 255, "why"), "WA: why"},
      {by_code(Convention::hustoj, 1, "Traceback (most recent call last):"), "JE"},
      {by_code(Convention::qduoj, 1, "why"), "WA: why"},
      {by_code(Convention::qduoj, 255, "why"), "JE"}};
  for (const auto& [got, start] : cases) EXPECT_THAT(got, ::testing::StartsWith(start));
}

TEST(KattisVerdict, ShowsContestantsOnlyTheTeamMessage) {
  const auto read = [](const Feedback& feedback) {
    return read_kattis_verdict(exit_with(43), kToolLimits, feedback, "interactor");
  };
  EXPECT_EQ(read({.judge_message = "secret"}).public_message, "the interactor rejected the output");
  EXPECT_EQ(read({.judge_message = "secret", .team_message = "try again"}).public_message, "try again");
  EXPECT_EQ(read({.judge_message = "secret\n\na drawing"}).detail, "a drawing");
}

TEST(TestlibVerdict, IsReadFromTheWordsAndTheExitCode) {
  const std::vector<std::pair<Outcome, const char*>> cases{
      {exit_with(0, "ok 1 number"), "AC: "},
      {exit_with(1, "wrong answer 1st differs"), "WA: 1st differs"},
      {exit_with(2, "wrong output format no integer"), "WA: wrong output format no integer"},
      {exit_with(4), "WA: the checker rejected"},
      {exit_with(8, "unexpected eof"), "WA: unexpected eof"},
      {exit_with(7, "points 0.4 nearly"), "WA score 0.4: points 0.4 nearly"},
      {exit_with(0, "partially correct (40) nearly"), "WA share 0.4: "},
      {exit_with(200, "partially correct (200)"), "WA share 1: "},
      {exit_with(7, "points -1"), "JE: the checker gave points that are no number"},
      {exit_with(7, "points lots"), "JE: the checker gave points that are no number"},
      {exit_with(3, "FAIL the jury is wrong"), "JE: the checker exited with code 3"},
      {exit_with(1, "FAIL the jury is wrong"), "JE: "},
      {exit_with(42), "JE: "},
      {exit_with(1, "Traceback (most recent call last):\nValueError: x"), "JE: "},
      {exit_with(1, "wrong answer got Traceback (most recent call last)"), "WA: got Traceback"},
      {{{.signal = SIGABRT}, "points 1"}, "JE: the checker crashed"},
      {{{.stopped_by = Limit::memory}}, "JE: the checker used more than 64 MiB"},
  };
  for (const auto& [outcome, start] : cases) {
    EXPECT_THAT(in_one_line(read_testlib_verdict(outcome, kToolLimits, "checker")), ::testing::StartsWith(start));
  }
}

}  // namespace
}  // namespace gavel

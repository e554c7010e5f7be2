#include "runner/model/rules/classify.hpp"

#include <gtest/gtest.h>

#include <csignal>

namespace gavel {
namespace {

constexpr SolutionLimits kPlain{Seconds(1), mib(256), mib(8)};
constexpr SolutionLimits kWithExtras{Seconds(1), mib(256), mib(8), Seconds(0.25), mib(128)};

struct Row {
  const char* name;
  Measurement run;
  Verdict verdict;
  bool doubtful = false;
  SolutionLimits limits = kPlain;
  bool reports_out_of_memory = false;
};

TEST(Classify, FollowsItsPriorities) {
  const std::vector<Row> rows{
      {"clean", {}, Verdict::AC},
      {"exactly at the limits", {.cpu = Seconds(1), .memory = mib(256)}, Verdict::AC, true},
      {"just too slow", {.cpu = Seconds(1.001)}, Verdict::TLE, true},
      {"far too slow", {.signal = SIGKILL, .stopped_by = Limit::cpu, .cpu = Seconds(1.5)}, Verdict::TLE},
      {"asleep on a quiet machine", {.signal = SIGKILL, .stopped_by = Limit::wall}, Verdict::TLE},
      {"asleep on a busy one",
       {.signal = SIGKILL, .stopped_by = Limit::wall, .machine_busy = true},
       Verdict::TLE,
       true},
      {"too slow, then a crash", {.signal = SIGSEGV, .cpu = Seconds(1.2)}, Verdict::TLE, true},
      {"a KiB too large", {.memory = mib(256) + kib(1)}, Verdict::MLE},
      {"too large, then a crash", {.signal = SIGSEGV, .memory = mib(300)}, Verdict::MLE},
      {"too large and too slow", {.cpu = Seconds(1.2), .memory = mib(300)}, Verdict::MLE, true},
      {"stopped for its memory", {.signal = SIGKILL, .stopped_by = Limit::memory}, Verdict::MLE},
      {"dies of a refused allocation", {.signal = SIGSEGV, .allocation_refused = true}, Verdict::MLE},
      {"survives a refused allocation", {.allocation_refused = true}, Verdict::AC},
      {"dies saying out of memory", {.exit_code = 1}, Verdict::MLE, false, kPlain, true},
      {"only says out of memory", {}, Verdict::AC, false, kPlain, true},
      {"prints too much", {.stopped_by = Limit::output, .memory = mib(300)}, Verdict::OLE},
      {"writes too much", {.stopped_by = Limit::disk}, Verdict::OLE},
      {"writes too large a file", {.signal = SIGXFSZ}, Verdict::OLE},
      {"exit code", {.exit_code = 3}, Verdict::RTE},
      {"killed, but not by the sandbox", {.signal = SIGKILL}, Verdict::RTE, true},
      {"a fork crashes", {.signal = SIGSEGV, .warm = true}, Verdict::RTE, true},
      {"a fork exits", {.exit_code = 1, .warm = true}, Verdict::RTE, true},
      {"a fork sleeps", {.signal = SIGKILL, .stopped_by = Limit::wall, .warm = true}, Verdict::TLE, true},
      {"too many threads", {.signal = SIGKILL, .stopped_by = Limit::tasks}, Verdict::RTE},
      {"within its allowances", {.cpu = Seconds(1.2), .memory = mib(380)}, Verdict::AC, true, kWithExtras},
      {"past its allowance", {.memory = mib(385)}, Verdict::MLE, false, kWithExtras},
  };
  for (const Row& row : rows) {
    const ExplainedVerdict found = classify({row.run}, row.limits, row.reports_out_of_memory);
    EXPECT_EQ(to_text(found.verdict), to_text(row.verdict)) << row.name;
    EXPECT_EQ(found.message.empty(), row.verdict == Verdict::AC) << row.name;
    EXPECT_EQ(is_doubtful(row.run, row.limits), row.doubtful) << row.name;
  }
}

TEST(Classify, KeepsWhatTheProgramPrintedOutOfThePublicMessage) {
  for (const char* errors : {"secret input\n", "Traceback (most recent call last):\nValueError: secret input\n"}) {
    const ExplainedVerdict found = classify({{.exit_code = 1}, errors}, kPlain, false);
    EXPECT_TRUE(found.message.find("secret input") != std::string::npos) << found.message;
    EXPECT_EQ(found.public_message, "exit code 1, where 0 is required");
  }
}

}  // namespace
}  // namespace gavel

#pragma once

#include <optional>
#include <string>

#include "runner/model/rules/classify.hpp"
#include "runner/model/task.hpp"

// Reading a checker's or an interactor's verdict, in each calling convention.
namespace gavel {

struct CheckResult : ExplainedVerdict {
  std::string detail;             // what the message says after its first paragraph
  std::optional<double> score;    // in points
  std::optional<double> share;    // of the test's points, from 0 to 1
  bool bad_input = false;         // a JE, since the input file is malformed
  bool bad_answer = false;        // a JE, since the jury's answer breaks the description, or the output beats it
  std::string judge_message;      // the whole of a Kattis checker's judgemessage.txt
  bool no_output = false;         // a WA of an output that is empty
  bool has_team_message = false;  // the public message is the checker's own
  bool scores_rejection = false;  // a Kattis checker rejected the output, and wrote a score all the same
};

// What a Kattis validator left in its feedback folder; nothing for a file that it did not write.
struct Feedback {
  std::optional<std::string> judge_message;
  std::optional<std::string> team_message;
  std::optional<std::string> score;
  std::optional<std::string> score_multiplier;
};
Feedback read_feedback(const fs::path& folder);

// `role` is "checker" or "interactor". Any ending that the convention does not define is a JE.
CheckResult read_kattis_verdict(const Outcome& outcome, const RunLimits& limits, const Feedback& feedback,
                                std::string_view role);
CheckResult read_testlib_verdict(const Outcome& outcome, const RunLimits& limits, std::string_view role);
// For HUSTOJ, any exit code but 0 rejects. For QDUOJ, 1 does, and any other is the checker's own failure.
CheckResult read_exit_code_verdict(const Outcome& outcome, const RunLimits& limits, std::string_view output,
                                   Convention convention);
// A share from 0 to 1 on stdout, and a message on stderr.
CheckResult read_cms_verdict(const Outcome& outcome, const RunLimits& limits, std::string_view output,
                             std::string_view role = "checker");
// From the two files that a LemonLime checker writes. It was told that a right output earns `full`.
CheckResult read_lemon_verdict(const Outcome& outcome, const RunLimits& limits, const std::optional<std::string>& score,
                               std::string_view message, double full);

// The start of a file that a checker may have written.
std::optional<std::string> read_checker_file(const fs::path& file);

// Where in a testlib program's stderr its verdict starts, which is after whatever the program printed itself.
std::optional<std::size_t> find_testlib_verdict(const Outcome& outcome);

// The message's first paragraph as one printable line, and the rest.
std::pair<std::string, std::string> split_message(std::string_view text);

}  // namespace gavel

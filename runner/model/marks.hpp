#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

// What a course makes of a grading.
namespace gavel {

// One contestant's, for one problem.
struct Mark {
  std::string contestant;
  std::string id;
  std::string problem;
  std::optional<std::size_t> submission;  // into Results::submissions: the one that counts
  std::optional<double> raw;  // 0 without a submission; nothing after a JE, or if it is in doubt whose one is
  double penalty = 0;
  std::optional<double> override_score;
  std::optional<double> value;  // the override, or else the raw score less the penalty, rounded
  std::string lateness;         // "2 days late", or why that is not known; empty if it was in time
  std::string comment;          // the teacher's
  std::string warning;          // for the teacher alone

  // By more than rounding to two decimals.
  bool is_adjusted() const {
    return penalty != 0 || override_score || std::abs(value.value_or(0) - raw.value_or(0)) > 0.0051;
  }
};

// Since the course was last graded.
struct MarkChange {
  std::string contestant;
  std::string id;
  std::string problem;
  std::optional<double> from;
  std::optional<double> to;
  std::string why;
};

// Submissions by different people that are the same but for names, comments and layout.
struct Copies {
  std::vector<std::size_t> submissions;  // into Results::submissions
  std::size_t tokens = 0;                // without the starter code's
};

}  // namespace gavel

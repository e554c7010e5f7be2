#pragma once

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
  std::optional<double> value;       // the override, or else the raw score less the penalty, rounded
  std::string lateness;              // "2 days late", or why that is not known; empty if it was in time
  std::string comment;               // the teacher's
  std::string warning;               // for the teacher alone
  std::optional<double> adjustment;  // a signed override, which is added last
  std::string rate;                  // of the penalty, if one is taken: "10% of the score for each day begun"
  std::string rounding;              // "7.2 is rounded down to a multiple of 1", if that changes anything
  std::string withheld;              // why there is no value, in words that the contestant may read
  std::string settle;                // what the teacher can do about that, besides an override

  bool is_adjusted() const { return penalty != 0 || override_score || adjustment || !rounding.empty(); }
};

// A line of the list to read before uploading.
struct Concern {
  enum class Kind { withheld, warning, unpassed, not_graded, absent };
  struct Subject {
    std::string name;  // of a contestant, a file or a test
    std::string id;
  };

  Kind kind = Kind::warning;
  std::string problem;  // may be empty
  std::string why;
  std::string settle;
  std::vector<Subject> subjects;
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

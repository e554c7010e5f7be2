#pragma once

#include "runner/classroom/course/history.hpp"
#include "runner/classroom/course/marks.hpp"
#include "runner/engine/prepare.hpp"

// Grading with a roster, deadlines and marks.
namespace gavel {

class CourseRun {
 public:
  // Reads the rosters and the last marks, finds the submissions, and matches them. `problems` are the course's, in its
  // order. `encoding` is empty unless the user named one.
  CourseRun(const CourseFile& course, std::span<const Problem> problems, const Languages& languages,
            const std::string& encoding);

  const Collected& intake() const { return intake_; }
  const Enrolment& enrolment() const { return enrolment_; }

  // Adds the marks, the changes and the warnings.
  void mark(Results& results, std::span<const ReadyProblem> problems);
  // Keeps these marks as the ones that the next grading is compared with.
  void remember() const;

 private:
  Enrolment enrolment_;
  Collected intake_;
  Marker marker_;
  bool has_penalty_;
  std::optional<History> history_;
};

// Fills in Results::copies.
void list_copies(Results& results, std::span<const ReadyProblem> problems, const Languages& languages);

}  // namespace gavel

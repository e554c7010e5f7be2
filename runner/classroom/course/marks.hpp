#pragma once

#include "runner/classroom/course/enrolment.hpp"
#include "runner/model/results.hpp"

namespace gavel {

// Turns scores into marks, by the course's points, deadlines and overrides.
class Marker {
 public:
  // Throws an InputError for an override or an extension that means no one person. It is made before the grading.
  Marker(const CourseFile& course, const Enrolment& enrolment);

  // Scales every score to its problem's points, and fills in Results::marks.
  void mark(Results& results) const;

 private:
  using Key = std::pair<NameAndId, std::string>;

  Mark mark_of(const Results& results, std::size_t submission, const CourseProblem& problem) const;
  Mark mark_of(const Missing& missing) const;
  std::optional<std::time_t> own_deadline(const Key& key) const;
  void take_penalty(const Submission& handed, const CourseProblem& problem, Mark& mark) const;
  void apply_override(Mark& mark, std::optional<double> full) const;
  Mark counted_mark(const Results& results, const std::vector<std::size_t>& attempts,
                    const CourseProblem& problem) const;

  const CourseFile& course_;
  const Enrolment& enrolment_;
  std::map<Key, const MarkOverride*> overrides_;
  std::map<Key, std::time_t> deadlines_;  // of those with an extension
};

}  // namespace gavel

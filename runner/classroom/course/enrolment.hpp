#pragma once

#include "runner/classroom/course/register.hpp"
#include "runner/classroom/intake/intake.hpp"

namespace gavel {

// A course's people, and which of them handed in what.
class Enrolment : public Register {
 public:
  Enrolment(const CourseFile& course, const std::string& encoding) : Register(course, encoding), course_(course) {}

  // Takes in what was found for these problems, under the roster's names, and with the roster's times. Whoever cannot
  // be matched beyond doubt keeps a row of their own.
  void add(Collected part, const std::vector<std::string>& problems);

  // All of it, with a Missing for everyone and every problem that has no submission.
  Collected finish();

  // The ids that Moodle's exports gave each person.
  const std::map<NameAndId, std::set<std::string>>& moodle_ids() const { return moodle_ids_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  struct Match;
  struct Trust;

  Trust trust_in(const std::vector<const Author*>& authors, const std::vector<std::string>& problems) const;
  Match match(const Author& author, const Trust& trust) const;
  Match match_by_words(const Author& author) const;
  void keep_rivals_apart(std::map<NameAndId, Match>& matches, const Collected& part) const;
  void keep_apart(const NameAndId& author, const Match& found, const Collected& part);
  void doubt_absence(const std::string& name, const std::vector<std::string>& problems);
  void set_time(Submission& submission, const Match& found) const;

  const CourseFile& course_;
  Collected all_;
  std::map<std::pair<NameAndId, std::string>, Missing> missing_;
  std::map<NameAndId, std::set<std::string>> moodle_ids_;
  std::set<NameAndId> strangers_;
  bool has_matched_ = false;
  std::set<std::size_t> confirmed_;     // the rosters whose ids are some export's
  std::set<std::size_t> contradicted_;  // and those whose ids are not
  std::vector<std::string> warnings_;
};

}  // namespace gavel

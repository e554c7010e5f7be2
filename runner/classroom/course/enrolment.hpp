#pragma once

#include "runner/classroom/course/matching.hpp"

namespace gavel {

// What the export and the roster say of one person's work on one problem, besides its files and its time.
struct Terms {
  std::optional<std::time_t> due;           // their own deadline
  std::optional<std::time_t> possible_due;  // one that may be theirs
  bool has_late_flag = false;               // the platform gives no time, but says whether it was late
  std::string rival;                        // how to settle whose another hand-in is, which may be theirs
};

struct Claim;

// A course's people, and which of them handed in what.
class Enrolment : public Register {
 public:
  Enrolment(const CourseFile& course, const std::string& encoding)
      : Register(course, encoding), course_(course), teams_(find_teams(course, *this, encoding)) {}

  // Takes in what was found for these problems, under the roster's names, and with the roster's times. Each member of a
  // team gets its hand-in. Whoever cannot be matched beyond doubt keeps a row of their own.
  void add(Collected part, const std::vector<std::string>& problems);

  // All of it, with a Missing for everyone and every problem that has no submission. That is in doubt unless nothing
  // that is left unmatched can be theirs.
  Collected finish();

  Terms terms(const NameAndId& person, const std::string& problem) const;
  // The ids that Moodle's exports gave each person.
  const std::map<NameAndId, std::set<std::string>>& moodle_ids() const { return moodle_ids_; }
  bool has_moodle_teams() const { return has_moodle_teams_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  using Key = std::pair<NameAndId, std::string>;

  void note(const Claim& found);
  void keep_apart(const Claim& found);
  void doubt_absence(const People& people, const std::vector<std::string>& problems, const Missing& doubt);
  void take(Submission submission, const Claim& found);
  void take_terms(Submission& submission, std::size_t person, const Claim& found);
  void take_leftovers(Collected& part, const std::map<NameAndId, Claim>& authors,
                      const std::vector<std::string>& problems);
  Missing absence(const Enrolled& person, const std::string& problem, const std::set<Key>& submitted) const;

  const CourseFile& course_;
  std::vector<Team> teams_;
  Collected all_;
  std::map<Key, Missing> missing_;
  std::map<std::string, Missing> anyones_;  // by problem: a doubt about everyone who seems absent
  std::map<Key, Terms> terms_;
  std::map<NameAndId, std::set<std::string>> moodle_ids_;
  std::set<NameAndId> strangers_;
  bool has_matched_ = false;
  bool has_moodle_teams_ = false;
  std::set<std::size_t> confirmed_;     // the rosters whose ids are some export's
  std::set<std::size_t> contradicted_;  // and those whose ids are not
  std::vector<std::string> warnings_;
};

}  // namespace gavel

#pragma once

#include "runner/course/course_file.hpp"
#include "runner/course/roster.hpp"
#include "runner/intake/intake.hpp"

// Who is in a course, and which of them handed in what.
namespace gavel {

// As reports show them.
using NameAndId = std::pair<std::string, std::string>;

struct Enrolled {
  NameAndId shown;
  std::map<std::size_t, const Student*> rows;  // by roster
  bool is_listed() const { return !rows.empty(); }
};

class Enrolment {
 public:
  struct List {
    Roster roster;
    std::vector<std::string> problems;  // that it is for
  };

  // Reads the course's rosters, and joins them.
  Enrolment(const CourseFile& course, const std::string& encoding);
  Enrolment(const Enrolment&) = delete;
  Enrolment& operator=(const Enrolment&) = delete;

  // Takes in what was found for these problems, under the roster's names, and with the roster's times. Whoever cannot
  // be matched beyond doubt keeps a row of their own.
  void add(Collected part, const std::vector<std::string>& problems);

  // All of it, with a Missing for everyone and every problem that has no submission.
  Collected finish();

  // Throws an InputError unless it means just one person.
  const Enrolled& find(const PersonRef& who, const std::string& problem = {}) const;

  const std::vector<List>& lists() const { return lists_; }
  const std::vector<Enrolled>& people() const { return people_; }
  // The ids that Moodle's exports gave each person.
  const std::map<NameAndId, std::set<std::string>>& moodle_ids() const { return moodle_ids_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  using People = std::set<std::size_t>;
  using Index = std::map<std::string, People>;
  struct Match;
  struct Trust;

  void enrol(std::size_t list, const Student& student);
  People named(const std::string& name) const;
  People sharing_a_word(const std::string& name) const;
  People with_id(const std::string& id, std::optional<std::size_t> list = {}) const;
  Trust trust_in(const std::vector<const Author*>& authors, const std::vector<std::string>& problems) const;
  Match match(const Author& author, const Trust& trust) const;
  Match match_by_words(const Author& author) const;
  void keep_rivals_apart(std::map<NameAndId, Match>& matches, const Collected& part) const;
  void keep_apart(const NameAndId& author, const Match& found, const Collected& part);
  void set_time(Submission& submission, const Match& found) const;

  const CourseFile& course_;
  std::vector<List> lists_;
  std::vector<Enrolled> people_;
  Index by_name_;
  Index by_word_;
  Index by_other_id_;
  std::vector<Index> by_id_;  // for each roster
  Collected all_;
  std::map<std::pair<NameAndId, std::string>, Missing> missing_;
  std::map<NameAndId, std::set<std::string>> moodle_ids_;
  std::set<NameAndId> strangers_;
  std::size_t matched_ = 0;
  std::set<std::size_t> confirmed_;     // the rosters whose ids are some export's
  std::set<std::size_t> contradicted_;  // and those whose ids are not
  std::vector<std::string> warnings_;
};

}  // namespace gavel

#pragma once

#include "runner/classroom/course/teams.hpp"
#include "runner/classroom/intake/intake.hpp"

// Which of a course's people are behind the names of one export.
namespace gavel {

struct Match {
  People people;                   // several for a team; none unless that is beyond doubt
  People rivals;                   // if there are none: those whom it may mean
  bool names_rivals = false;       // by a whole name or id, so it may be another attempt of theirs
  bool is_by_a_rival = false;      // and so by nobody else
  std::set<std::size_t> by_id_in;  // the rosters that are of the same assignment as the export
  bool is_stated = false;          // by an alias
  bool is_outsider = false;        // surely by nobody in the class
  const Team* team = nullptr;      // that has these people; or, if it is guessed, one of them
  bool may_be_team = false;        // Canvas gives one member's id under the name of the group
};

class Matcher {
 public:
  // `authors` are all of one export, which is for these problems.
  Matcher(const Register& people, const CourseFile& course, const std::vector<Team>& teams,
          const std::vector<const Author*>& authors, const std::vector<std::string>& problems);

  Match match(const Author& author) const;

  // An id means a roster's only if the names bear that out: Moodle numbers its students anew in each assignment.
  std::set<std::size_t> trusted;
  std::set<std::size_t> contradicted;

 private:
  void weigh_ids(std::size_t list, const std::vector<const Author*>& authors, bool is_for_these);
  std::optional<Match> match_team(const Author& author) const;
  Match match_by_platform(const Author& author) const;
  Match match_by_words(const Author& author) const;
  Match find_within(const std::vector<std::string>& words) const;

  const Register& people_;
  const CourseFile& course_;
  std::multimap<std::string, const Team*> teams_by_name_;
  std::map<std::size_t, const Team*> teams_by_member_;
  std::set<std::string> usual_words_;  // which most of the export's names have, and which are nobody's name
};

}  // namespace gavel

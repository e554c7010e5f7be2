#pragma once

#include "runner/classroom/course/register.hpp"

namespace gavel {

struct Team {
  enum class Basis {
    stated,     // a hand-in under its name or a member's is the team's
    worksheet,  // only one that Moodle has named after it is
    guessed,    // it may be a section, so only one that a platform has named after it is
  };

  std::string name;
  Basis basis = Basis::stated;
  People members;
  std::vector<std::string> problems;  // those of its roster; empty for all
};

// The course file's, or else those in the rosters' columns. Throws an InputError for a member who is no one person.
std::vector<Team> find_teams(const CourseFile& course, const Register& people, const std::string& encoding);

}  // namespace gavel

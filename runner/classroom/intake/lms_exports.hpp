#pragma once

#include "runner/classroom/intake/layout.hpp"

// The exports of Moodle, Canvas, Blackboard, Gradescope and GitHub Classroom, and those that a pattern describes.
namespace gavel {

bool is_export(const Node& folder);

class Platform {
 public:
  Platform(const Node& level, const Course& course);

  // Of one of the level's entries; none if no platform named it. A team's work is a hand-in of each member.
  std::vector<HandIn> hand_ins_of(const Node& entry) const;

 private:
  struct Team {
    std::vector<std::pair<std::string, std::string>> members;  // names and ids
    std::optional<std::time_t> handed_in;
  };

  void read_gradescope_list(const Node& list);
  std::optional<HandIn> named_entry(const Node& entry) const;
  fs::path without_resubmission_number(const fs::path& name) const;

  const Node& level_;
  const Course& course_;
  bool is_canvas_;
  std::string blackboard_title_;  // with the underscore after it
  std::map<std::string, std::string> blackboard_users_;
  std::map<std::string, Team> teams_;  // by the name of the folder
};

}  // namespace gavel

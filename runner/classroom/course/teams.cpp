#include "runner/classroom/course/teams.hpp"

#include "runner/base/error.hpp"

namespace gavel {
namespace {

std::vector<StatedTeam> teams_in_file(const fs::path& file, const std::string& encoding) {
  const Roster table = read_roster(file, encoding);
  if (!table.team) throw InputError(file.string() + ": has no column of teams; give it the header 'team'");
  std::map<std::string, StatedTeam> by_name;
  for (const Student& student : table.students) {
    if (student.team.empty()) continue;
    by_name.try_emplace(student.team, StatedTeam{student.team})
        .first->second.members.push_back({student.id, student.name, table.sheet.where(student.row)});
  }
  std::vector<StatedTeam> teams;
  teams.reserve(by_name.size());
  for (auto& [name, team] : by_name) teams.push_back(std::move(team));
  return teams;
}

void add_teams_of(const Register& people, std::size_t list, std::vector<Team>& teams) {
  const auto& [roster, problems] = people.lists()[list];
  const Team::Basis basis = roster.kind == Roster::Kind::moodle ? Team::Basis::worksheet
                            : roster.team_may_be_section        ? Team::Basis::guessed
                                                                : Team::Basis::stated;
  std::map<std::string, People> members;
  for (std::size_t person = 0; person < people.people().size(); ++person) {
    const auto& rows = people.people()[person].rows;
    if (rows.contains(list) && !header_key(rows.at(list)->team).empty()) members[rows.at(list)->team].insert(person);
  }
  for (const auto& [name, own] : members) teams.push_back({name, basis, own, problems});
}

}  // namespace

std::vector<Team> find_teams(const CourseFile& course, const Register& people, const std::string& encoding) {
  std::vector<Team> teams;
  std::map<std::size_t, std::string> joined;
  for (const StatedTeam& stated :
       course.teams_file.empty() ? course.teams : teams_in_file(course.teams_file, encoding)) {
    Team& team = teams.emplace_back(Team{stated.name});
    for (const PersonRef& member : stated.members) {
      const Enrolled& person = people.find(member);
      const auto [other, is_new] = joined.emplace(&person - people.people().data(), team.name);
      if (!is_new)
        throw InputError(member.where + ": " + shown_as(person.shown) + " is also in the team " + other->second);
      team.members.insert(other->first);
    }
  }
  if (!teams.empty()) return teams;
  for (std::size_t list = 0; list < people.lists().size(); ++list) add_teams_of(people, list, teams);
  return teams;
}

}  // namespace gavel

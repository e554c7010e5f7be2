#include "runner/classroom/course/register.hpp"

#include <algorithm>
#include <functional>

#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/model/standings.hpp"

namespace gavel {
namespace {

// Canvas makes "leeann" of "Ann Lee".
std::set<std::string> name_keys(const std::string& name) {
  std::vector<std::string> words = folded_words(name);
  std::set<std::string> keys;
  for (std::size_t turn = 0; turn < std::min(words.size(), kMostNameWords); ++turn) {
    keys.insert(join(words, ""));
    std::ranges::rotate(words, words.begin() + 1);
  }
  return keys;
}

template <typename Value>
Value lookup(const std::map<std::string, Value>& index, const std::string& key) {
  const auto found = index.find(key);
  return found == index.end() ? Value() : found->second;
}

bool has_address(const Student& student) {
  return std::ranges::any_of(student.other_ids, [](const std::string& id) { return contains(id, "@"); });
}

}  // namespace

People common(const People& a, const People& b) {
  People both;
  std::ranges::set_intersection(a, b, std::inserter(both, both.end()));
  return both;
}

std::string shown_as(const NameAndId& person) { return gavel::with_id(person.first, person.second); }

Register::Register(const CourseFile& course, const std::string& encoding) {
  for (const CourseProblem& problem : course.problems) {
    for (const fs::path& file : problem.rosters) {
      auto list = std::ranges::find(lists_, file.native(), [](const List& one) { return one.roster.sheet.name; });
      if (list == lists_.end()) list = lists_.insert(list, {read_roster(file, encoding, problem.deadline)});
      list->problems.push_back(problem.name);
    }
  }
  by_id_.resize(lists_.size());
  for (std::size_t list = 0; list < lists_.size(); ++list) {
    for (const Student& student : lists_[list].roster.students) enrol(list, student);
  }
  for (const auto& [alias, who] : course.aliases) {
    if (who.id != kNobody) find(who);
  }
}

// In two rosters, an address is the same person's. So is a name, if it has the same id or the rosters are worksheets,
// and no other address.
void Register::enrol(std::size_t list, const Student& student) {
  const Roster& roster = lists_[list].roster;
  People same;
  for (const std::string& id : student.other_ids) same.merge(lookup(by_other_id_, id_key(id)));
  if (same.empty() && !roster.is_blind && list > 0) {
    same = common(named(student.name), with_id(student.id));
    const bool has_namesake = std::ranges::count(roster.students, student.name, &Student::name) > 1;
    if (same.empty() && roster.kind == Roster::Kind::moodle && !has_namesake) same = named(student.name);
    std::erase_if(same, [&](std::size_t person) {
      return has_address(student) &&
             std::ranges::any_of(people_[person].rows, [](const auto& row) { return has_address(*row.second); });
    });
  }
  std::erase_if(same, [&](std::size_t person) { return people_[person].rows.contains(list); });
  const std::size_t person = same.size() == 1 ? *same.begin() : people_.size();
  if (person == people_.size()) people_.push_back({{student.name, student.id}});
  people_[person].rows[list] = &student;
  for (const std::string& key : name_keys(student.name)) by_name_[key].insert(person);
  if (roster.kind == Roster::Kind::canvas) {
    // An older Canvas leaves out of a file's name what is not ASCII.
    std::string ascii = student.name;
    std::erase_if(ascii, [](char c) { return (c & 0x80) != 0; });
    for (const std::string& key : name_keys(ascii)) by_name_[key].insert(person);
  }
  if (roster.kind != Roster::Kind::moodle) by_bare_id_[id_key(header_key(student.id))].insert(person);
  for (const std::string& word : folded_words(student.name)) by_word_[word].insert(person);
  if (!student.id.empty()) by_id_[list][id_key(student.id)].insert(person);
  for (const std::string& id : student.other_ids) {
    by_other_id_[id_key(id)].insert(person);
    by_bare_id_[id_key(header_key(id))].insert(person);
    if (contains(id, "@")) by_name_[header_key(id.substr(0, id.find('@')))].insert(person);
  }
}

People Register::named(const std::string& name) const {
  People found = lookup(by_name_, header_key(name));
  // Moodle puts a group's name and a dash before its members'.
  for (std::size_t dash = name.find('-'); found.empty() && dash != name.npos; dash = name.find('-', dash + 1)) {
    if (contains(name.substr(dash), " ")) found = lookup(by_name_, header_key(name.substr(dash)));
  }
  return found;
}

People Register::with_id(const std::string& id, std::optional<std::size_t> list) const {
  People found;
  for (std::size_t index = 0; index < by_id_.size(); ++index) {
    if (list ? index == *list : index == 0 || lists_[index].roster.kind != Roster::Kind::moodle)
      found.merge(lookup(by_id_[index], id_key(id)));
  }
  return found.empty() ? lookup(by_other_id_, id_key(id)) : found;
}

People Register::with_bare_id(const std::string& letters) const { return lookup(by_bare_id_, id_key(letters)); }

// Part of a name proves nothing, but a 0 for its bearer would be a guess.
People Register::sharing_a_word(const std::string& name) const {
  People found;
  for (const std::string& word : folded_words(name)) {
    if (!is_digit(word[0])) found.merge(lookup(by_word_, word));
  }
  return found;
}

const Enrolled& Register::find(const PersonRef& who, const std::string& problem) const {
  // An id may be the one that reports show, or the one in the problem's own worksheet.
  People found;
  for (std::size_t list = 0; list < lists_.size() && !who.id.empty(); ++list) {
    if (problem.empty() || std::ranges::count(lists_[list].problems, problem) > 0)
      found.merge(lookup(by_id_[list], id_key(who.id)));
  }
  for (std::size_t person = 0; person < people_.size() && !who.id.empty(); ++person) {
    if (id_key(people_[person].shown.second) == id_key(who.id)) found.insert(person);
  }
  if (found.empty()) found = lookup(by_other_id_, id_key(who.id));
  // Those who have no id are known by their names.
  const std::string& name = who.name.empty() ? who.id : who.name;
  People namesakes = named(name);
  std::vector<std::string> names;
  for (std::size_t person = 0; person < people_.size(); ++person) {
    if (people_[person].shown.first == name) namesakes.insert(person);
    if (found.empty()) names.push_back(people_[person].shown.first);
  }
  if (who.id.empty() || (found.empty() && who.id == name)) found = namesakes;
  if (!who.id.empty() && who.id != name) found = common(found, namesakes);
  // A hand-in that could not be matched may bear a student's id.
  const auto is_listed = [&](std::size_t person) { return people_[person].is_listed(); };
  if (std::ranges::any_of(found, is_listed)) std::erase_if(found, std::not_fn(is_listed));
  if (found.size() == 1) return people_[*found.begin()];
  const std::string typed = who.id.empty() ? name : gavel::with_id(name, who.id);
  if (found.empty())
    throw InputError(who.where + ": nobody in the course is '" + typed + "'." + suggestion(name, names));
  throw InputError(who.where + ": '" + typed + "' may be " + shown_as(people_[*found.begin()].shown) + " or " +
                   shown_as(people_[*found.rbegin()].shown) + "; give both 'id' and 'name'");
}

}  // namespace gavel

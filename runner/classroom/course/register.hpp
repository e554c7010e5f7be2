#pragma once

#include <set>

#include "runner/classroom/course/course_file.hpp"
#include "runner/classroom/course/roster.hpp"

// Who is in a course, by all the names and ids that its rosters give them.
namespace gavel {

// As reports show them.
using NameAndId = std::pair<std::string, std::string>;
std::string shown_as(const NameAndId& person);

struct Enrolled {
  NameAndId shown;
  std::map<std::size_t, const Student*> rows;  // by roster
  bool is_listed() const { return !rows.empty(); }
};

// Places in Register::people().
using People = std::set<std::size_t>;
People common(const People& a, const People& b);

inline constexpr std::size_t kMostNameWords = 12;

class Register {
 public:
  struct List {
    Roster roster;
    std::vector<std::string> problems;  // that it is for
  };

  // Reads the course's rosters, and joins them.
  Register(const CourseFile& course, const std::string& encoding);
  Register(const Register&) = delete;
  Register& operator=(const Register&) = delete;

  // Throws an InputError unless it means just one person.
  const Enrolled& find(const PersonRef& who, const std::string& problem = {}) const;

  const std::vector<List>& lists() const { return lists_; }
  const std::vector<Enrolled>& people() const { return people_; }

  People named(const std::string& name) const;
  People sharing_a_word(const std::string& name) const;
  // By the letters and digits alone of an id, a login or an address.
  People with_bare_id(const std::string& letters) const;
  People with_id(const std::string& id, std::optional<std::size_t> list = {}) const;

 protected:
  ~Register() = default;

  void add_unlisted(const NameAndId& person) { people_.push_back({person}); }

 private:
  using Index = std::map<std::string, People>;

  void enrol(std::size_t list, const Student& student);

  std::vector<List> lists_;
  std::vector<Enrolled> people_;
  Index by_name_;
  Index by_word_;
  Index by_other_id_;
  Index by_bare_id_;
  std::vector<Index> by_id_;  // for each roster
};

}  // namespace gavel

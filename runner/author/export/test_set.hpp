#pragma once

#include "runner/author/plan/made_files.hpp"
#include "runner/model/problem.hpp"

namespace gavel {

// Makes the folder. Throws an InputError if tests cannot be written there.
void open_test_set(const fs::path& folder);

// Gives a new plain folder the problem's checker, drivers and limits.
void add_problem_settings(const fs::path& folder, const Problem& problem);

// Why a new test in this folder would take the place of the problem's own, if it would.
std::optional<std::string> hides_own_tests(const Problem& problem, const fs::path& folder);

// A folder that tests are added to. One that is in no package gets the problem's checker, drivers and limits, so that
// `grade` takes it as a problem. If it holds the problem's own tests, each new one goes into the problem's plan too.
// While it lives, another gavel that would add to the same problem or folder waits.
class TestSet {
 public:
  TestSet(const Problem& problem, fs::path folder);

  // Any thread may call it. `call` is what follows the test's name in the plan; without one, the plan gets a copy of
  // the input. Only what gavel has made is overwritten, and no input gets a second answer. Returns the input's path.
  fs::path add(const std::string& name, std::string_view input, std::string_view answer, const Arguments& call = {});
  // Puts tests.lock in order, which reads the same without.
  void finish() const { made_.tidy(); }

 private:
  void remove_lone_answers();
  void keep_input(const fs::path& found, std::string_view input) const;
  bool mend_answers(std::string_view input, std::string_view answer, fs::path& kept);
  std::string planned_name(const fs::path& stem) const;

  const Problem& problem_;
  fs::path folder_;
  bool is_planned_;
  MadeFiles made_;
  std::mutex mutex_;
  std::multimap<std::uintmax_t, fs::path> inputs_;  // by size
  std::map<std::string, std::string> plan_lines_;   // by name
};

}  // namespace gavel

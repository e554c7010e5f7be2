#pragma once

#include "runner/base/temp_folder.hpp"
#include "runner/model/authoring.hpp"
#include "runner/model/task.hpp"

// What every format is loaded into.
namespace gavel {

// Where a problem came from, and what there is to tell the user about it.
struct PackageInfo {
  std::string title;
  std::vector<std::string> other_titles;  // in every language that the package has
  fs::path folder;
  fs::path origin;      // the folder, or the archive that it was unpacked from
  std::string format;   // as --format takes it
  std::string version;  // of the Kattis format: "legacy", "draft" or "2025-09"

  std::vector<std::string> notes;  // things that were skipped or adjusted
  std::string limits_warning;      // why the limits are only a guess, until the user gives a time limit
  std::string comparison_reason;   // why gavel chose the comparison, if the answers made it do so
  // Files that look like a checker or an interactor, but are not used. Nothing is judged until the user says.
  std::vector<fs::path> possible_judges;

  std::vector<std::shared_ptr<TempFolder>> storage;  // holds files that were unpacked, converted or generated

  // A new, empty folder that lasts as long as any copy of this value.
  fs::path new_storage() { return storage.emplace_back(std::make_shared<TempFolder>())->path(); }
};

struct Problem {
  Task task;
  Authoring authoring;
  PackageInfo info;
};

// The programs of its task, and then its author's.
void for_each_program(Problem& problem, const std::function<void(Role, ProgramSpec&)>& visit);
void for_each_program(const Problem& problem, const std::function<void(Role, const ProgramSpec&)>& visit);

// The settings for an input that is not one of the problem's tests, without data: Authoring::stand_in, or else its last
// test's without the name.
TestCase stand_in_test(const Problem& problem);
// The problem's own test with this input, or else the stand-in. If it has no answer yet, that path is empty.
TestCase test_with_input(const Problem& problem, std::string_view input);

}  // namespace gavel

#include "runner/model/described_subtasks.hpp"

#include <re2/re2.h>

#include <algorithm>

#include <set>
#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/spec/language/model.hpp"

namespace gavel {
namespace {

std::string group_name_of(const std::string& subtask) {
  return !subtask.empty() && is_digit(subtask.front()) ? "subtask" + subtask : subtask;
}

// An export makes a folder of each name.
void require_fit_names(const InputDescription& description) {
  constexpr std::size_t kLongestName = 100;
  std::set<std::string> taken;
  for (const std::string& subtask : description.subtasks()) {
    const std::string name = to_lower(group_name_of(subtask));
    const bool is_plain = !name.empty() && name.size() <= kLongestName && !name.starts_with('.') &&
                          !contains(name, "/") && printable(name) == name;
    if (!is_plain || name.starts_with("sample") || name.starts_with("secret") || !taken.insert(name).second) {
      throw InputError(description.name + ": a subtask with points cannot be named '" + printable(subtask) +
                       "'; give it a number or a word of its own, other than sample and secret");
    }
  }
}

void require_same_points(const Task& task, const InputDescription& description, const std::vector<Group>& subtasks) {
  const auto points_of = [](const std::vector<Group>& groups) {
    std::vector<double> points;
    for (const Group& group : groups) {
      if (group.max_score > 0 && !group.members.empty() && !group.members.front().is_group)
        points.push_back(group.max_score);
    }
    std::ranges::sort(points);
    return points;
  };
  const std::vector<double> own = points_of(task.groups);
  if (task.scoring.is_scored && own.size() > 1 && own != points_of(subtasks))
    throw InputError(description.name +
                     ": its subtasks have other points than the package's own groups; state them in one place");
}

// Adds the test to each subtask that it fits.
void sort_into(std::vector<Group>& subtasks, const InputDescription& description, const TestCase& test,
               std::size_t index) {
  const std::string input = read_whole(open_file(test.input).get());
  std::optional<std::string> fault;
  bool fits_any = false;
  for (std::size_t subtask = 0; subtask < subtasks.size(); ++subtask) {
    fault = description.fault_in(input, Blanks::loose, description.subtasks()[subtask]);
    if (!fault) subtasks[subtask].members.push_back({false, index});
    fits_any = fits_any || !fault;
  }
  if (!fits_any)
    throw InputError("the test " + test.name + " fits no subtask, and so could not count: " + fault.value());
}

}  // namespace

const InputDescription* description_with_points(const Problem& problem) {
  if (problem.authoring.descriptions.empty()) return nullptr;
  const InputDescription& description = *problem.authoring.descriptions.front();
  if (!description.mistake().empty() &&
      !RE2::PartialMatch(description.source, R"((?m)^[^#\n]*\bsubtask\b.*\bpoints?\b)"))
    return nullptr;
  return description.has_points() ? &description : nullptr;
}

void score_by_description(Problem& problem) {
  const InputDescription* description = description_with_points(problem);
  Task& task = problem.task;
  if (description == nullptr || task.tests.empty()) return;
  require_fit_names(*description);
  std::vector<Group> subtasks;
  subtasks.reserve(description->subtasks().size());
  for (std::size_t index = 0; index < description->subtasks().size(); ++index) {
    subtasks.push_back({.name = group_name_of(description->subtasks()[index]),
                        .max_score = parse_number(to_text(description->model().points[index])).value()});
  }
  Group samples{.name = "sample", .max_score = 0};
  for (std::size_t index = 0; index < task.tests.size(); ++index) {
    TestCase& test = task.tests[index];
    sort_into(subtasks, *description, test, index);
    if (test.shared) samples.members.push_back({false, index});
    // A subtask is all or nothing.
    if (test.checker_score != CheckerScore::ignored) test.checker_score = CheckerScore::forbidden;
    test.points = test.reject_points = 0;
  }
  for (const Group& group : subtasks) {
    if (!group.members.empty()) continue;
    const std::string name = subtask_of_group(*description, group.name);
    throw InputError(description->name + ": no test fits the subtask " + name + "; gavel gen --subtask " + name +
                     " makes some");
  }
  require_same_points(task, *description, subtasks);

  if (!samples.members.empty()) subtasks.insert(subtasks.begin(), samples);
  task.groups = {{.stop_on_reject = false, .scoring = Group::Scoring::sum}};
  for (Group& group : subtasks) {
    task.groups.front().members.push_back({true, task.groups.size()});
    task.groups.push_back(std::move(group));
  }
  task.scoring = {.is_scored = true, .max_score = best_score(task, task.groups.front())};
}

std::string without_points(std::string source) {
  const std::string header = R"((\bsubtask\b[^:{;\n]*?)[ \t,(]+[\d.e]+[ \t]+points?\b[ \t]*\)?)";
  RE2::GlobalReplace(&source, header + R"([ \t]*([:{]))", R"(\1\2)");
  RE2::GlobalReplace(&source, header, R"(\1: 0 == 0)");
  return source;
}

std::string subtask_of_group(const InputDescription& description, const std::string& group) {
  return *std::ranges::find(description.subtasks(), group, group_name_of);
}

}  // namespace gavel

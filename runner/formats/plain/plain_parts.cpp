#include "runner/formats/plain/plain_parts.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/plain/plain.hpp"
#include "runner/formats/plan.hpp"

namespace gavel {
namespace {

constexpr Bytes kLargestComparedTest = kib(64);

// The test's first folder, or else its name without the number.
std::string part_of(const TestCase& test) {
  if (const std::size_t slash = test.name.find('/'); slash != test.name.npos) return test.name.substr(0, slash);
  std::string name = test.name;
  name.erase(name.find_last_not_of("0123456789") + 1);
  return name.erase(name.find_last_not_of("._- ") + 1);
}

bool is_number(const std::string& name) { return !name.empty() && std::ranges::all_of(name, is_digit); }

bool may_name_problem(const std::string& part) { return is_number(part) || !names_test_group(part); }

// As in A_1.in, q2_1.in or problemC_1.in. A.in alone is as likely the name of one test.
bool is_labelled(const TestCase& test) {
  static const RE2 label("[A-Z]|(?i:(p|q|ex)[-_ ]?[0-9]+|(prob|problem|task|question|exercise)[-_ ]?([0-9]+|[a-z]))");
  return part_of(test) != test.name && RE2::FullMatch(part_of(test), label);
}

// The parts that have a label, or a solution of their name beside them.
std::set<std::string> named_parts(const Problem& problem) {
  std::set<std::string> solutions;
  for (const fs::path& entry : package_entries(problem.info.folder)) {
    if (has_source_extension(entry)) solutions.insert(to_lower(entry.stem().native()));
  }
  // S1 and L1 are a small and a large test, but the letters of problems begin with A.
  std::set<std::string> all;
  for (const TestCase& test : problem.task.tests) all.insert(part_of(test));
  const bool letters_tell = all.contains("A") && all.contains("B");
  std::set<std::string> parts;
  for (const TestCase& test : problem.task.tests) {
    const std::string part = part_of(test);
    const bool has_label = is_labelled(test) && (part.size() > 1 || letters_tell);
    if (may_name_problem(part) && (has_label || solutions.contains(to_lower(part)))) parts.insert(part);
  }
  return parts;
}

// Whether two parts answer one input differently, so that no program could pass both.
bool parts_contradict(const Task& task) {
  const auto words_of = [](const fs::path& file) {
    return sha256(join(split_words(read_file(file, kLargestComparedTest)), " "));
  };
  std::map<std::string, const TestCase*> by_input;
  for (const TestCase& test : task.tests) {
    if (!may_name_problem(part_of(test)) || !is_made(test) || !test.arguments.empty() || !test.files.empty()) continue;
    if (Bytes{std::max(fs::file_size(test.input), fs::file_size(test.answer))} > kLargestComparedTest) continue;
    const TestCase& first = *by_input.emplace(sha256_of(open_file(test.input).get()), &test).first->second;
    if (part_of(first) != part_of(test) && words_of(first.answer) != words_of(test.answer)) return true;
  }
  return false;
}

}  // namespace

std::vector<std::string> problems_sharing(const fs::path& folder) {
  if (is_file(folder / kPlanFile)) return {};
  Problem whole{.info = {.folder = folder}};
  try {
    load_plain(whole);
  } catch (const InputError&) {
    return {};  // loading says why
  }
  std::vector<std::string> parts;
  for (const TestCase& test : whole.task.tests) {
    if (std::ranges::count(parts, part_of(test)) == 0) parts.push_back(part_of(test));
  }
  if (parts.size() < 2) return {};
  // A checker may take either answer.
  if (named_parts(whole).size() < 2 && (has_plain_settings(folder) || !parts_contradict(whole.task))) return {};
  for (const TestCase& test : whole.task.tests) {
    if (may_name_problem(part_of(test))) continue;
    throw InputError(folder.string() + ": holds the tests of several problems, and nothing tells whose test '" +
                     test.name + "' is. Give each problem a folder; or, if it is one problem, name it as " +
                     (folder / ".").string());
  }
  return parts;
}

void keep_tests(Task& task, const std::function<bool(const TestCase&)>& is_wanted) {
  if (std::erase_if(task.tests, std::not_fn(is_wanted)) > 0) make_pass_fail(task);
}

void keep_tests_of(Task& task, const std::string& part) {
  keep_tests(task, [&](const TestCase& test) { return part_of(test) == part; });
}

bool has_source_extension(const fs::path& file) {
  static const Arguments kSources = split_words(".c .cc .cpp .cxx .py .java .kt .cs .pas .go .rs .js .rb .hs");
  return std::ranges::count(kSources, file.extension().native()) > 0;
}

bool names_test_group(const std::string& name) {
  const std::string lower = to_lower(name);
  const std::size_t end = lower.find_last_not_of("0123456789-_ ");
  // Longer numbers are the numbers of problems.
  if (end == lower.npos) return lower.size() < 4;
  static const std::vector<std::string> words = split_words(
      "sample samples example examples secret hidden public private visible test tests testdata testcases cases data "
      "pretests subtask sub group batch set small medium large big easy hard random manual edge corner extra hack");
  return std::ranges::count(words, lower.substr(0, end + 1)) > 0 || lower.starts_with("subtask") ||
         lower.starts_with("group");
}

}  // namespace gavel

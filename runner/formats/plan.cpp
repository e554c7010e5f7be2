#include "runner/formats/plan.hpp"

#include <algorithm>
#include <set>

#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/paths.hpp"
#include "runner/base/unicode.hpp"
#include "runner/formats/kattis/kattis.hpp"
#include "runner/model/description.hpp"

namespace gavel {
namespace {

std::vector<fs::path> files_beneath(const fs::path& folder) {
  return is_folder(folder) ? list_files(folder) : std::vector<fs::path>();
}

std::vector<fs::path> secret_inputs(const fs::path& data) {
  std::vector<fs::path> files = files_beneath(data / "secret");
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".in"; });
  return files;
}

fs::path with_ending(const fs::path& root, const PlannedTest& test, const char* ending) {
  return root / (test.name + ending);
}

bool lacks_files(const Plan& plan) {
  return std::ranges::any_of(plan.tests, [&](const PlannedTest& test) {
    return !is_file(with_ending(plan.root, test, ".in")) || !is_file(with_ending(plan.root, test, ".ans"));
  });
}

// Each version of BAPCtools numbers its tests in its own way, so its data may be there under other names.
bool is_made_elsewhere(const Problem& problem, const Plan& plan) {
  if (!lacks_files(plan)) return false;
  const std::map<std::string, LockEntry> lock = read_lock(problem.info.folder);
  const auto is_ours = [&](const fs::path& file) {
    return lock.contains(file.lexically_relative(problem.info.folder));
  };
  std::size_t planned = 0;
  for (const PlannedTest& test : plan.tests) {
    if (is_ours(with_ending(plan.root, test, ".in"))) return false;
    planned += test.name.starts_with("secret/") ? 1 : 0;
  }
  std::vector<fs::path> found = secret_inputs(plan.root);
  std::erase_if(found, is_ours);
  return !found.empty() && found.size() >= planned;
}

// Links to the files that there are, and an empty file for each that is yet to be made.
void stage(Problem& problem, const Plan& plan) {
  const fs::path from = problem.authoring.data;
  problem.authoring.data = problem.info.new_storage() / "data";
  const auto add = [&](const fs::path& name, const GivenFile& file) {
    const fs::path path = problem.authoring.data / name;
    if (fs::exists(fs::symlink_status(path))) return;
    fs::create_directories(path.parent_path());
    file.source.empty() ? write_file(path, file.text) : fs::create_symlink(fs::absolute(file.source), path);
  };
  for (const fs::path& file : files_beneath(from)) add(file.lexically_relative(from), {file});
  for (const auto& [name, file] : plan.files) add(name, file);
  for (const PlannedTest& test : plan.tests) {
    // An answer that is left over belongs to another input.
    if (!is_file(with_ending(problem.authoring.data, test, ".in")) && test.how.needs_answer)
      fs::remove(with_ending(problem.authoring.data, test, ".ans"));
    for (const char* ending : {".in", ".ans"}) add(test.name + ending, {});
  }
}

// The problem's own entry for a program has its binary and its conventions.
void use_own_programs(const Problem& problem, PlannedTest& test) {
  PendingTest& how = test.how;
  if (how.solution && problem.authoring.reference && how.solution->path == problem.authoring.reference->path)
    how.solution.reset();
  if (!how.generator) return;
  for (const Generator& generator : problem.authoring.generators) {
    if (generator.program.path == how.generator->path) how.generator = generator.program;
  }
  for (const auto& description : problem.authoring.descriptions) {
    const fs::path& path = how.generator->path;
    if (path != description->name &&
        (path.filename() != kSpecName || description->kind != InputDescription::Kind::spec))
      continue;
    how.description = description;
    how.generator.reset();
    return;
  }
}

void read_plan_file(const Problem& problem, Plan& plan) {
  const fs::path file = problem.info.folder / kPlanFile;
  if (is_file(file)) read_tests_txt(problem, decode_marked(read_file(file, mib(16))), plan);
}

}  // namespace

std::map<std::string, LockEntry> read_lock(const fs::path& problem_folder) {
  const fs::path file = problem_folder / kLockFile;
  const std::string text = is_file(file) ? decode_marked(read_file(file, mib(256))) : "";
  std::map<std::string, LockEntry> entries;
  for (const std::string& line : plan_lines(text)) {
    const std::vector<std::string> words = split(trim(line), ' ');
    if (words.size() < 3 || words[0].starts_with('#')) continue;
    const fs::path name = join({words.begin() + 2, words.end()}, " ");
    const bool is_inside = name.is_relative() && name == name.lexically_normal() && *name.begin() != "..";
    if (!is_inside) continue;
    const auto earlier = entries.find(name);
    const bool never_arrived = earlier != entries.end() && earlier->second.hash != words[0] &&
                               is_file(problem_folder / name) &&
                               sha256_of(open_file(problem_folder / name).get()) == earlier->second.hash;
    if (!never_arrived) entries[name] = {words[0], words[1]};
  }
  return entries;
}

void read_plan(Problem& problem, bool is_package) {
  Plan plan{.root = is_package ? problem.info.folder / "data" : problem.info.folder,
            .prefix = is_package ? "secret/" : ""};
  try {
    if (is_package && is_file(problem.info.folder / "generators/generators.yaml")) {
      read_generators_yaml(problem, plan);
      if (is_made_elsewhere(problem, plan)) {
        problem.info.notes.push_back(
            (plan.root / "secret").string() +
            ": has as many tests as generators.yaml lists, so those that it lacks are not made");
        plan = {.root = plan.root, .prefix = plan.prefix, .generators = plan.generators};
      }
    }
    read_plan_file(problem, plan);
  } catch (const InputError& error) {
    // Tests that are there can be graded without it.
    if (is_package && secret_inputs(plan.root).empty()) throw;
    problem.info.notes.push_back(std::string(error.what()) + "; only the tests that are there are used");
    plan = {.root = plan.root, .prefix = plan.prefix, .fault = error.what()};
  }
  problem.authoring.data = plan.root;
  if (lacks_files(plan) && is_package) stage(problem, plan);
  if (lacks_files(plan) && !is_package)
    problem.info.notes.push_back((problem.info.folder / kPlanFile).string() +
                                 ": lists tests that are not made yet; run gavel build");
  problem.authoring.plan = std::make_shared<const Plan>(std::move(plan));
}

std::vector<PlannedTest> listed_tests(const Problem& problem) {
  Plan plan{.root = problem.authoring.plan->root, .prefix = problem.authoring.plan->prefix};
  read_plan_file(problem, plan);
  return std::move(plan.tests);
}

void require_built(const Problem& problem) {
  if (!problem.authoring.plan || !problem.authoring.plan->prefix.empty()) return;
  for (const PlannedTest& test : problem.authoring.plan->tests) {
    if (!is_file(with_ending(problem.authoring.plan->root, test, ".in")))
      throw InputError(test.where + ": the test " + test.name +
                       " is not made yet; run gavel build, or delete this line");
  }
}

void attach_plan(Problem& problem) {
  if (!problem.authoring.plan) return;
  Plan plan = *problem.authoring.plan;
  std::map<std::string, const PlannedTest*> by_name;
  for (PlannedTest& test : plan.tests) {
    use_own_programs(problem, test);
    by_name[test.name] = &test;
  }
  problem.authoring.generators.insert(problem.authoring.generators.end(), plan.generators.begin(),
                                      plan.generators.end());
  for (std::size_t index = 0; index < problem.task.tests.size() && problem.authoring.data != plan.root; ++index) {
    const TestCase& test = problem.task.tests[index];
    const auto planned = by_name.find(test.name);
    if (planned == by_name.end()) continue;
    PendingTest pending = planned->second->how;
    pending.test = index;
    pending.needs_answer = pending.needs_answer && !fs::is_symlink(test.answer);
    if (fs::is_symlink(test.input)) pending.forget_generator();
    if (pending.makes_input()) fs::remove(test.input);
    if (pending.needs_answer) fs::remove(test.answer);
    if (pending.makes_input() || pending.needs_answer) problem.authoring.pending.push_back(std::move(pending));
  }
  problem.authoring.plan = std::make_shared<const Plan>(std::move(plan));
}

std::optional<TestCase> settings_in(const Problem& problem, const fs::path& folder) {
  if (!has_data_folder(problem)) return std::nullopt;
  const fs::path group = resolved(folder).lexically_relative(resolved(problem.authoring.plan->root));
  if (group.empty() || (*group.begin() != "secret" && *group.begin() != "sample")) return std::nullopt;
  Problem trial{.task = {.name = problem.task.name},
                .authoring = {.data = problem.authoring.data},
                .info = {.folder = problem.info.folder}};
  const std::string name = group / "new-test";
  Plan one{.tests = {{.name = name}}};
  for (const PlannedTest& test : problem.authoring.plan->tests) one.tests.push_back({.name = test.name});
  try {
    stage(trial, one);
    load_kattis(trial);
  } catch (const InputError& error) {
    const std::string cause =
        replace_all(error.what(), trial.authoring.data.native(), problem.authoring.plan->root.native());
    throw InputError(folder.string() + ": is no place for a test: " + cause);
  }
  const auto found = std::ranges::find(trial.task.tests, name, &TestCase::name);
  if (found == trial.task.tests.end()) return std::nullopt;
  found->input = found->answer = fs::path();
  return *found;
}

}  // namespace gavel

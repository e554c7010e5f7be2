#include "runner/formats/lemon.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/model/subtasks.hpp"

namespace gavel {
namespace {

// In the order of LemonLime's own numbers.
enum class LemonComparison { by_line, ignoring_spaces, diff, real_numbers, lemon_checker, testlib_checker };

std::vector<fs::path> contest_files(const fs::path& folder) {
  std::vector<fs::path> files = package_entries(folder);
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".cdf" || !is_file(file); });
  return files;
}

// Every contestant's results are left out, since they can be far more than a file of settings may hold.
std::string without_results(const std::string& text, const fs::path& file) {
  using Json = nlohmann::json;
  constexpr int kMostNesting = 20;
  const auto keeps = [](int depth, Json::parse_event_t event, const Json& value) {
    return depth < kMostNesting && (depth != 1 || event != Json::parse_event_t::key || value != "contestants");
  };
  try {
    return Json::parse(text, keeps).dump();
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError(file.string() + ": bad JSON: " + excerpt(cause.substr(cause.find(' ') + 1), 200));
  }
}

// LemonLime writes JSON on one line, which is YAML too.
Yaml read_contest(const fs::path& folder) {
  const std::vector<fs::path> files = contest_files(folder);
  if (files.size() != 1)
    throw InputError(folder.string() + ": a LemonLime contest needs one .cdf file, and this has " +
                     std::to_string(files.size()));
  const std::string text = decode_marked(read_file(files.front(), mib(32)));
  if (trim(text).empty()) throw InputError(files.front().string() + ": this LemonLime contest's file is empty");
  if (!trim(text).starts_with('{')) {
    throw InputError(files.front().string() +
                     ": Lemon's old binary format is not supported; save it with LemonLime, or give --format plain");
  }
  return Yaml::parse(without_results(text, files.front()), files.front());
}

// Contestants name their files so.
std::string name_of_task(const Yaml& task) {
  const std::string name = task["sourceFileName"].text();
  return name.empty() ? task["problemTitle"].text() : name;
}

fs::path lemon_data(const Problem& problem, const std::string& name, const Yaml& where) {
  return path_in_package(problem, "data/" + replace_all(name, "\\", "/"), where.where());
}

// The contest names an executable, which is often one for Windows.
ProgramSpec checker_of_task(const Problem& problem, const Yaml& name, Convention convention) {
  const fs::path built = lemon_data(problem, name.text(), name);
  for (const char* extension : {".cpp", ".cc", ".c"}) {
    if (const fs::path source = fs::path(built).replace_extension(extension); is_file(source))
      return {.path = source, .convention = convention};
  }
  if (!is_file(built) || to_lower(built.extension().native()) == ".exe") {
    name.fail("put this checker's source beside it, as " + fs::path(built).replace_extension(".cpp").string());
  }
  return {.path = built, .convention = convention};
}

void read_lemon_comparison(Problem& problem, const Yaml& task) {
  using enum LemonComparison;
  const auto mode = static_cast<LemonComparison>(task["comparisonMode"].integer(0, 5).value_or(1));
  if (mode == diff) task["comparisonMode"].fail("LemonLime's comparison by an external diff is not supported");
  if (mode == by_line) problem.task.checking.arguments = {"lemon_lines"};
  if (mode == ignoring_spaces) problem.task.checking.arguments = {"lemon_words"};
  if (mode == real_numbers)
    problem.task.checking.arguments = {"lemon_reals", "float_tolerance",
                                       fmt::format("1e-{}", task["realPrecision"].integer(0, 30).value_or(3))};
  if (mode == testlib_checker) problem.task.checking.full_points = 1;
  if (mode == lemon_checker || mode == testlib_checker) {
    problem.task.checking.checkers = {checker_of_task(problem, task["specialJudge"],
                                                      mode == lemon_checker ? Convention::lemon : Convention::testlib)};
  }
}

// Each of LemonLime's test cases is a subtask, which may hold several files.
Subtask read_lemon_case(Problem& problem, const Yaml& entry, std::size_t number) {
  constexpr std::string_view kDependency = "_lemon_SUbtaskDEPENDENCE_fLAg";
  Subtask subtask{
      .name = std::to_string(number), .where = entry.where(), .points = entry["fullScore"].number(0, 1e15).value_or(0)};
  const std::vector<std::string> answers = entry["outputFiles"].texts();
  for (const std::string& input : entry["inputFiles"].texts()) {
    if (input.ends_with(kDependency)) {
      subtask.required.push_back(input.substr(0, input.size() - kDependency.size()));
      continue;
    }
    if (subtask.tests.size() == answers.size()) entry.fail(input + " has no output file");
    TestCase test{.input = lemon_data(problem, input, entry),
                  .answer = lemon_data(problem, answers[subtask.tests.size()], entry),
                  .checker_arguments = problem.task.checking.arguments,
                  .time_limit = Seconds(entry["timeLimit"].number(1, 86'400'000).value_or(1000) / 1000),
                  .memory_limit = mib(entry["memoryLimit"].integer(1, 1 << 20).value_or(512))};
    test.name = test.input.stem();
    if (!is_made(test)) entry.fail((is_file(test.input) ? test.answer : test.input).string() + " does not exist");
    subtask.tests.push_back(problem.task.tests.size());
    problem.task.tests.push_back(std::move(test));
  }
  if (!subtask.required.empty() && !problem.task.checking.checkers.empty()) {
    entry.fail("LemonLime's dependencies are not supported beside a checker, whose partial scores they pass on");
  }
  return subtask;
}

}  // namespace

bool is_lemon_contest(const fs::path& folder) { return is_folder(folder / "data") && !contest_files(folder).empty(); }

fs::path lemon_folder_of(const fs::path& file) {
  fs::path folder = fs::absolute(file).parent_path();
  if (!is_folder(folder / "data"))
    throw InputError(file.string() + ": a LemonLime contest needs the folder data/ beside this file, with its tests");
  return folder;
}

std::vector<std::string> lemon_task_names(const fs::path& folder) {
  const Yaml contest = read_contest(folder);
  std::vector<std::string> names;
  for (const Yaml& task : contest["tasks"].items()) names.push_back(name_of_task(task));
  if (names.empty()) contest.fail("this LemonLime contest has no tasks");
  return names;
}

void load_lemon(Problem& problem) {
  const Yaml contest = read_contest(problem.info.folder);
  const std::vector<Yaml>& tasks = contest["tasks"].items();
  const auto task = std::ranges::find(tasks, problem.task.name, name_of_task);
  if (task == tasks.end()) contest.fail("this LemonLime contest has no task '" + problem.task.name + "'");
  if (const Yaml& type = (*task)["taskType"]; type.integer(0, 100).value_or(0) != 0) {
    type.fail("of LemonLime's kinds of task, only the traditional one is supported, and " + problem.task.name +
              " is another");
  }
  problem.info.title = (*task)["problemTitle"].text();
  problem.task.build.judge_macro.clear();
  problem.authoring.standards.needs_accepted_example = false;
  problem.task.limits.time = Seconds(1);
  problem.task.limits.counts_stderr = false;
  problem.task.checking.forgives_byte_order_mark = false;
  problem.task.checking.whole_points = true;
  if (!(*task)["standardInputCheck"].flag(false))
    problem.task.io.input_file = data_file_name((*task)["inputFileName"].text(), task->where());
  if (!(*task)["standardOutputCheck"].flag(false))
    problem.task.io.output_file = data_file_name((*task)["outputFileName"].text(), task->where());
  for (const Yaml& compiler : (*task)["compilerConfiguration"].entries()) {
    if (compiler.text() == "default") continue;
    problem.info.notes.push_back(compiler.where() + ": compilerConfiguration: " + problem.task.name + " sets " +
                                 compiler.key() + " to '" + compiler.text() +
                                 "', which is not applied: LemonLime keeps its compilers outside the contest");
  }
  read_lemon_comparison(problem, *task);
  std::vector<Subtask> subtasks;
  for (const Yaml& entry : (*task)["testCases"].items())
    subtasks.push_back(read_lemon_case(problem, entry, subtasks.size() + 1));
  score_by_subtasks(problem.task, subtasks);
}

}  // namespace gavel

#include "runner/formats/beside/beside.hpp"

#include <algorithm>
#include <set>

#include "runner/base/draft.hpp"
#include "runner/base/error.hpp"
#include "runner/formats/beside/layouts.hpp"
#include "runner/formats/beside/test_file.hpp"
#include "runner/formats/catalog.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/loaders.hpp"
#include "runner/formats/plain/plain.hpp"
#include "runner/formats/plain/plain_judges.hpp"
#include "runner/formats/plain/plain_parts.hpp"
#include "runner/model/data_text.hpp"
#include "runner/model/description.hpp"

namespace gavel {
namespace {

bool is_of_cph(const fs::path& file) { return file.extension() == ".prob"; }

TestFile parse_test_file(std::string_view bytes, const fs::path& file) {
  return is_of_cph(file) ? parse_cph(bytes, file) : parse_competitest(bytes, file);
}

void refuse_unknown_judges(const TestFile& stored, const fs::path& file, const Overrides& overrides) {
  if (stored.is_interactive && overrides.interactor.empty()) {
    throw InputError(
        file.string() +
        ": the problem is interactive. Give --interactor PROGRAM, or --interactor none to compare outputs");
  }
  if (!trim(stored.checker).empty() && overrides.checker.empty() && !sets_comparison(overrides)) {
    throw InputError(file.string() + ": names the checker " + stored.checker +
                     ", and checkers for CPH are not supported. Give --checker PROGRAM, or --checker none to compare "
                     "outputs");
  }
}

void add_stored_tests(Problem& problem, const fs::path& file, const Overrides& overrides) {
  const TestFile stored = parse_test_file(read_file(file, kLargestTestFile), file);
  refuse_unknown_judges(stored, file, overrides);
  Task& task = problem.task;
  problem.info.title = stored.title.empty() ? file.filename().string() : stored.title;
  if (stored.time_limit) task.limits.time = stored.time_limit;
  task.limits.memory = stored.memory_limit.value_or(task.limits.memory);
  if (!stored.input_file.empty() || !stored.output_file.empty()) {
    task.io.input_file = data_file_name(stored.input_file, file);
    task.io.output_file = data_file_name(stored.output_file, file);
    task.io.allows_stdio = true;  // as CPH itself runs it
  }
  for (const StoredTest& test : stored.tests) {
    if (test.input.empty() && test.answer.empty()) continue;
    const std::string name = (is_of_cph(file) ? "cph-" : "testcase-") + std::to_string(test.number);
    const TestCase& added = task.tests.emplace_back(TestCase{
        .name = name, .input = problem.info.folder / (name + ".in"), .answer = problem.info.folder / (name + ".ans")});
    write_file(added.input, test.input);
    if (!test.answer.empty()) write_file(added.answer, test.answer);
  }
}

void add_loose_tests(Problem& problem, const std::vector<LooseTest>& tests) {
  std::set<std::string> names;
  for (const LooseTest& test : tests) {
    const bool is_taken = !names.insert(test.input.stem()).second;
    problem.task.tests.push_back(
        {.name = is_taken ? test.input : test.input.stem(), .input = test.input, .answer = test.answer});
  }
  if (problem.info.title.empty() && !tests.empty() && tests[0].input.has_parent_path())
    problem.info.title = tests[0].input.parent_path() / "";
}

// Such a folder says how its tests are judged, as does one that `stress --out` has made.
std::optional<Problem> whole_problem_among(const TestsBeside& found, const fs::path& program) {
  if (found.loose.empty() || !found.test_files.empty()) return std::nullopt;
  const fs::path folder = found.loose[0].input.parent_path();
  const auto lies_there = [&](const LooseTest& test) { return test.input.parent_path() == folder; };
  if (folder == program.parent_path() || !std::ranges::all_of(found.loose, lies_there) || !has_plain_settings(folder))
    return std::nullopt;
  Problem problem = load_problem(folder);
  const auto is_own = [&](const TestCase& test) {
    const fs::path input = folder / (test.name + ".in");
    return !is_file(input) || std::ranges::count(found.loose, input, &LooseTest::input) > 0;
  };
  if (problem.authoring.pending.empty()) keep_tests(problem.task, is_own);
  return problem;
}

Problem problem_of_tests(const TestsBeside& found, const fs::path& program, const Overrides& overrides) {
  Problem problem{.task = {.name = program.stem()}, .info = {.format = "plain"}};
  problem.info.folder = problem.info.origin = problem.info.new_storage();
  problem.authoring.read_examples = loader_named("plain").examples;
  set_plain_defaults(problem);
  for (const fs::path& file : found.test_files) add_stored_tests(problem, file, overrides);
  add_loose_tests(problem, found.loose);
  if (problem.info.title.empty()) problem.info.title = problem.task.name;
  for (TestCase& test : problem.task.tests) test.shared = true;
  make_pass_fail(problem.task);
  convert_windows_data(problem);
  // The note about that would name a temporary folder, after every edit.
  problem.info.notes.clear();
  return problem;
}

std::vector<fs::path> folders_around(const TestsBeside& found, const fs::path& program) {
  std::vector<fs::path> folders{program.parent_path()};
  if (!found.loose.empty() && found.loose[0].input.parent_path() != folders[0])
    folders.push_back(found.loose[0].input.parent_path());
  return folders;
}

std::optional<fs::path> description_in(const std::vector<fs::path>& folders) {
  for (const fs::path& folder : folders) {
    for (const fs::path& file : {folder / kSpecName, folder / "generators" / kSpecName}) {
      if (is_file(file)) return file;
    }
  }
  return std::nullopt;
}

// The programs of several problems may share a folder, so only the user knows whether what lies there judges this one.
void ask_about_judges(Problem& problem, const std::vector<fs::path>& folders, const Overrides& overrides) {
  const auto describes_output = [](const auto& description) { return description->describes_output(); };
  if (!uses_default_comparison(problem.task) || std::ranges::any_of(problem.authoring.descriptions, describes_output))
    return;
  if (overrides.description && describes_output(overrides.description)) return;
  for (const fs::path& folder : folders)
    std::ranges::move(usual_judges_in(folder), std::back_inserter(problem.info.possible_judges));

  const bool is_settled = overrides.description || sets_comparison(overrides) || !overrides.checker.empty() ||
                          !overrides.interactor.empty();
  const std::optional<fs::path> file = description_in(folders);
  if (is_settled || !file || !describes_output(read_description(*file))) return;
  throw InputError(file->string() + ": describes an output, perhaps another program's. Give --spec " + file->string() +
                   " to judge by it, or --checker none to compare outputs as text");
}

fs::path save_stored_test(const fs::path& file, StoredTest test) {
  const Draft draft(file);
  const std::string bytes = read_file(file, kLargestTestFile);
  std::vector<StoredTest> tests = parse_test_file(bytes, file).tests;
  const auto is_same = [&](const StoredTest& old) { return old.input == test.input && old.answer == test.answer; };
  if (std::ranges::any_of(tests, is_same)) return file;
  test.number = tests.empty() ? 0 : tests.back().number + 1;
  tests.push_back(test);
  draft.write(file, is_of_cph(file) ? add_to_cph(bytes, file, test) : pack_competitest(tests));
  return file;
}

}  // namespace

Problem load_tests_beside(const fs::path& program, const Overrides& overrides) {
  open_file(program);
  const TestsBeside found = find_tests_beside(program);
  std::optional<Problem> whole = whole_problem_among(found, program);
  Problem problem = whole ? std::move(*whole) : problem_of_tests(found, program, overrides);
  ask_about_judges(problem, folders_around(found, program), overrides);
  if (const std::size_t count = found.doubtful.size(); count > 0) {
    problem.info.notes.push_back(found.doubtful[0].input.string() + ": skipped, as it may be another program's" +
                                 (count > 1 ? " (" + plural(count, "test") + " in all)" : ""));
  }
  return problem;
}

std::optional<fs::path> description_beside(const fs::path& program) {
  return description_in(folders_around(find_tests_beside(program), program));
}

bool has_test_file(const fs::path& program) { return !find_tests_beside(program).test_files.empty(); }

fs::path save_test_beside(const fs::path& program, const std::string& input, const std::optional<std::string>& answer) {
  const TestsBeside found = find_tests_beside(program);
  if (!found.test_files.empty())
    return save_stored_test(found.test_files[0], {.input = input, .answer = answer.value_or("")});

  const auto holds_text = [](const fs::path& file, const std::string& text) {
    return is_file(file) && fs::file_size(file) == text.size() && read_file(file, Bytes{text.size()}) == text;
  };
  const auto same = std::ranges::find_if(found.loose, [&](const LooseTest& old) {
    return holds_text(old.input, input) && (!answer || !is_file(old.answer) || holds_text(old.answer, *answer));
  });
  const LooseTest& test = same != found.loose.end() ? *same : found.unused;
  const auto add = [](const fs::path& file, const std::string& text) {
    if (!is_file(file)) write_new_file(file, [&](const fs::path& path) { write_file(path, text); });
  };
  fs::create_directories(fs::absolute(test.input).parent_path());
  add(test.input, input);
  if (answer) add(test.answer, *answer);
  return test.input;
}

}  // namespace gavel

#include "runner/formats/cms/cms_data.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/formats/cms/cms_gen.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/model/subtasks.hpp"

namespace gavel {
namespace {

class CmsData {
 public:
  CmsData(Problem& problem, const Yaml& task) : problem_(problem), task_(task) {}

  void load() {
    std::vector<Subtask> subtasks;
    for (const GenFile::Subtask& group : read_groups()) {
      Subtask& subtask =
          subtasks.emplace_back(Subtask{.name = each_ ? "tests" : "subtask " + std::to_string(subtasks.size() + 1),
                                        .scoring = each_ ? Group::Scoring::sum : Group::Scoring::min,
                                        .points = group.points});
      while (subtask.tests.size() < group.tests) add_test(subtask.tests.emplace_back(problem_.task.tests.size()));
    }
    score_by_subtasks(problem_.task, subtasks);
  }

 private:
  bool has(const char* file) const { return is_file(problem_.info.folder / file); }
  fs::path input_of(std::size_t number) const {
    return problem_.info.folder / fmt::format("input/input{}.txt", number);
  }

  const GenFile& gen() {
    const fs::path file = problem_.info.folder / "gen/GEN";
    if (!gen_) gen_ = is_file(file) ? parse_gen_file(read_file(file, mib(4)), file) : GenFile();
    return *gen_;
  }

  std::vector<GenFile::Subtask> stated_groups() const {
    std::vector<GenFile::Subtask> groups;
    for (const Yaml& group : task_["score_type_parameters"].items()) {
      if (group.items().size() < 2 || !parse_number(group.items()[1].text()))
        group.fail("CMS's subtasks by pattern are not supported; expected [points, number of tests]");
      groups.push_back({group.items()[0].number(0, 1e15).value_or(0),
                        static_cast<std::size_t>(group.items()[1].integer(0, 1'000'000).value_or(0))});
    }
    return groups;
  }

  // For a task.yaml that gives only some of the three keys.
  void check_unused_scoring(std::optional<long> count) {
    const Yaml& given = task_[task_["score_type_parameters"] ? "score_type_parameters" : "score_type"];
    if (given && !has("gen/cases.gen")) {
      const std::string rule = "CMS takes score_type, score_type_parameters and n_input only together";
      if (!has("gen/GEN") && (given.key() != "score_type" || to_lower(given.text()) != "sum")) given.fail(rule);
      if (has("gen/GEN"))
        problem_.info.notes.push_back(given.where() + ": " + rule + ", so gen/GEN decides the scores");
    }
    if (count && has("gen/GEN") && *count != std::ssize(gen().tests)) {
      problem_.info.notes.push_back(fmt::format("{}: n_input is {}, but gen/GEN, which counts, lists {}",
                                                task_["n_input"].where(), *count, plural(gen().tests.size(), "test")));
    }
  }

  std::vector<GenFile::Subtask> read_groups() {
    const std::optional<long> count = task_["n_input"].integer(0, 1'000'000);
    const bool is_stated = task_["score_type"] && task_["score_type_parameters"] && count;
    const std::string type = is_stated ? task_["score_type"].text() : "";
    if (type == "GroupMin" || (type == "GroupMul" && uses_default_comparison(problem_.task))) return stated_groups();
    if (is_stated && type != "Sum") task_["score_type"].fail("CMS's score type '" + type + "' is not supported here");

    if (!is_stated) check_unused_scoring(count);
    std::size_t tests = count.value_or(0);
    if (!is_stated && has("gen/GEN")) {
      if (gen().tests.empty()) throw InputError((problem_.info.folder / "gen/GEN").string() + ": lists no tests");
      if (!gen().subtasks.empty()) return gen().subtasks;
      tests = gen().tests.size();
    } else if (!is_stated && has("gen/cases.gen")) {
      throw InputError((problem_.info.folder / "gen/cases.gen").string() +
                       ": gavel does not read task-maker's cases.gen; run task-maker first");
    }
    while (!count && !has("gen/GEN") && is_file(input_of(tests))) ++tests;
    if (tests == 0) task_.fail("this CMS task has no tests: it needs gen/GEN, or input/input0.txt and so on");
    each_ = is_stated ? task_["score_type_parameters"].number(0, 1e15)
                      : task_["total_value"].number(0, 1e15).value_or(100) / static_cast<double>(tests);
    return {{0, tests}};
  }

  // task-maker gives a generator the sources beside it that it may use, and the task's constraints.
  void find_generator(const std::string& where) {
    const fs::path path = find_cms_program(problem_.info.folder, {"gen/generator", "gen/generatore"});
    if (path.empty())
      throw InputError(where + ": this test's input is not in input/, and CMS's gen/generator.* is missing");
    generator_ = {.path = path, .entry = path.filename()};
    generator_files_ = problem_.info.new_storage();
    for (const fs::path& file : package_entries(path.parent_path())) {
      const bool is_cpp = path.extension() == ".cpp" || path.extension() == ".cc" || path.extension() == ".c";
      const bool is_part = is_cpp ? file.extension() == ".h" || file.extension() == ".hpp"
                                  : path.extension() == ".py" && file.extension() == ".py";
      if (is_part && file != path) generator_->extra_files.push_back(file);
      if (file.filename() == "limiti.yaml" || file.filename() == "constraints.yaml")
        fs::copy_file(file, generator_files_ / file.filename());
    }
  }

  void find_input(TestCase& test, PendingTest& pending) {
    const std::string missing = test.input.string() + ": missing, and ";
    if (has("gen/cases.gen"))
      throw InputError(missing + "gavel does not read task-maker's gen/cases.gen; run task-maker first");
    if (pending.test >= gen().tests.size()) throw InputError(missing + "CMS's gen/GEN has no line for it");
    const GenFile::Test& line = gen().tests[pending.test];
    if (!line.copy.empty()) {
      test.input = path_in_package(problem_, line.copy, line.where);
      if (!is_file(test.input)) throw InputError(line.where + ": " + line.copy + " does not exist");
      return;
    }
    if (!generator_) find_generator(line.where);
    pending.generator = generator_;
    pending.arguments = line.arguments;
    pending.generator_files = generator_files_;
  }

  void add_test(std::size_t number) {
    TestCase& test = problem_.task.tests.emplace_back(
        TestCase{.name = fmt::format("{:03}", number),
                 .input = input_of(number),
                 .answer = problem_.info.folder / fmt::format("output/output{}.txt", number),
                 .checker_arguments = problem_.task.checking.arguments,
                 .points = each_.value_or(0)});
    PendingTest pending{.test = number};
    if (!is_file(test.input)) find_input(test, pending);
    // A manager reads no answer. One that lies in output/ need not fit an input that is made anew.
    pending.needs_answer = !problem_.task.is<Communication>() && (pending.generator || !is_file(test.answer));
    if (problem_.task.is<Communication>()) test.answer = empty_answer();
    if (pending.needs_answer && !problem_.authoring.reference) {
      throw InputError((pending.generator ? test.input : test.answer).string() +
                       ": missing, and CMS's sol/solution.* is not there to make the answer");
    }
    if (pending.generator || pending.needs_answer) problem_.authoring.pending.push_back(std::move(pending));
  }

  const fs::path& empty_answer() {
    if (empty_answer_.empty()) {
      empty_answer_ = problem_.info.new_storage() / "empty";
      create_file(empty_answer_);
    }
    return empty_answer_;
  }

  Problem& problem_;
  const Yaml& task_;
  std::optional<GenFile> gen_;  // read only when it is needed
  std::optional<double> each_;  // the points of one test, if there are no subtasks
  std::optional<ProgramSpec> generator_;
  fs::path generator_files_;
  fs::path empty_answer_;
};

}  // namespace

void load_cms_data(Problem& problem, const Yaml& task) { CmsData(problem, task).load(); }

fs::path find_cms_program(const fs::path& folder, const Arguments& stems) {
  for (const char* extension : {".cpp", ".cc", ".c", ".py", ""}) {
    for (const std::string& stem : stems) {
      if (is_file(folder / (stem + extension))) return folder / (stem + extension);
    }
  }
  for (const std::string& stem : stems) {
    for (const fs::path& file : package_entries((folder / stem).parent_path())) {
      if (file.stem() == fs::path(stem).filename()) return file;
    }
  }
  return {};
}

}  // namespace gavel

#include "runner/problem/formats/cms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/problem/formats/package_files.hpp"
#include "runner/problem/subtasks.hpp"

namespace gavel {
namespace {

// Older contests keep it beside the task's folder. Empty if there is none.
fs::path task_file_of(const fs::path& folder) {
  if (is_file(folder / "task.yaml")) return folder / "task.yaml";
  const fs::path beside = (folder / "..").lexically_normal() / (own_name(folder) + ".yaml");
  return is_file(beside) && is_file(beside.parent_path() / "contest.yaml") ? beside : fs::path();
}

// The format has an Italian name for some keys.
const Yaml& either_key(const Yaml& map, const char* name, const char* other) {
  return map[name] ? map[name] : map[other];
}

// The source of a program in check/ or cor/, or else its executable. Empty if there is neither.
fs::path cms_program(const fs::path& folder, const Arguments& stems) {
  for (const char* extension : {".cpp", ".cc", ".c", ".py", ""}) {
    for (const std::string& stem : stems) {
      if (is_file(folder / (stem + extension))) return folder / (stem + extension);
    }
  }
  return {};
}

// A program that judges must not be overlooked, whatever its language.
fs::path cms_judge_program(const fs::path& folder, const Arguments& stems) {
  if (fs::path usual = cms_program(folder, stems); !usual.empty()) return usual;
  for (const std::string& stem : stems) {
    for (const fs::path& file : package_entries((folder / stem).parent_path())) {
      if (file.stem() == fs::path(stem).filename()) return file;
    }
  }
  return {};
}

struct GroupSize {
  double points = 0;
  std::size_t tests = 0;
};

// The subtasks that gen/GEN declares. Without any, one of no points that holds all its tests.
std::vector<GroupSize> read_gen(const fs::path& file) {
  std::vector<GroupSize> groups(1);
  bool has_subtasks = false;
  const std::string text = decode_marked(read_file(file, mib(4)));
  int number = 0;
  for (const std::string_view line : split_lines(text)) {
    const std::string where = file.string() + ":" + std::to_string(++number);
    const std::size_t hash = std::min(line.find('#'), line.size());
    const std::string_view comment = trim(line.substr(std::min(hash + 1, line.size())));
    if (comment.starts_with("STDEP:")) throw InputError(where + ": task-maker's STDEP is not supported");
    if (!trim(line.substr(0, hash)).empty() || comment.starts_with("COPY:")) ++groups.back().tests;
    if (!comment.starts_with("ST:")) continue;
    const std::optional<double> points = parse_number(trim(comment.substr(3)));
    if (!points || *points < 0) throw InputError(where + ": expected the subtask's points after ST:");
    if (!std::exchange(has_subtasks, true) && groups.back().tests > 0)
      throw InputError(where + ": tests come before the first subtask");
    groups.push_back({*points});
  }
  if (has_subtasks) groups.erase(groups.begin());
  return groups;
}

class CmsLoader {
 public:
  CmsLoader(Problem& problem, const fs::path& file) : problem_(problem), task_(Yaml::load(file)) {}

  void load() {
    refuse_other_kinds();
    problem_.title = either_key(task_, "title", "nome").text();
    problem_.standards.needs_accepted_example = false;
    Limits& limits = problem_.limits;
    limits.time = Seconds(either_key(task_, "time_limit", "timeout").number(0.001, 86400).value_or(1));
    limits.memory = mib(either_key(task_, "memory_limit", "memlimit").integer(1, 1 << 20).value_or(256));
    limits.output = mib(1024);
    limits.counts_stderr = false;
    problem_.input_file = file_name("infile", "input.txt");
    problem_.output_file = file_name("outfile", "output.txt");

    if (const fs::path checker = cms_judge_program(problem_.folder, {"check/checker", "cor/correttore"});
        !checker.empty()) {
      problem_.checkers = {{.path = checker, .convention = Convention::cms}};
    } else {
      problem_.checker_arguments = {"line_tokens"};
    }
    if (const fs::path solution = cms_program(problem_.folder, {"sol/solution", "sol/soluzione"});
        solution.has_extension()) {
      problem_.reference = {solution};
    }
    read_graders();
    read_tests();
  }

 private:
  void refuse_other_kinds() const {
    if (task_["output_only"].flag(false)) task_["output_only"].fail("CMS's output-only tasks are not supported");
    for (const char* key :
         {"output_only_testcases", "output_optional_testcases", "task_type", "interactive", "controller"}) {
      if (task_[key]) task_[key].fail("this key of CMS's is not supported");
    }
    const fs::path manager =
        cms_judge_program(problem_.folder, {"check/manager", "cor/manager", "check/controller", "check/interactor"});
    if (!manager.empty()) throw InputError(manager.string() + ": CMS's communication tasks are not supported");
  }

  // A key without a value means the standard stream, as an empty name does.
  std::string file_name(const std::string& key, const std::string& usual) const {
    const bool is_stated = std::ranges::count(task_.entries(), key, &Yaml::key) > 0;
    return data_file_name(is_stated ? task_[key].text() : usual, task_.where());
  }

  // sol/grader.EXT, with the headers beside it, is the driver for one language. A language without one cannot be used.
  void read_graders() {
    static const std::map<std::string, std::string> kLanguages{
        {".c", "c"},        {".cpp", "cpp"}, {".py", "python3"}, {".java", "java"},
        {".pas", "pascal"}, {".rs", "rust"}, {".go", "go"},      {".cs", "csharp"}};
    const fs::path sol = problem_.folder / "sol";
    const std::string name = data_file_name(either_key(task_, "name", "nome_breve").text(problem_.name), task_.where());
    for (const auto& [extension, language] : kLanguages) {
      if (!is_file(sol / ("grader" + extension))) continue;
      const fs::path& folder = problem_.storage.emplace_back(std::make_shared<TempFolder>())->path();
      for (const fs::path& file : package_entries(sol)) {
        const bool is_header =
            file.extension() == ".h" || file.extension() == ".hpp" || file.native().ends_with("lib" + extension);
        if (is_header || file.filename() == "grader" + extension) fs::copy_file(file, folder / file.filename());
      }
      problem_.drivers[language] = {.folder = folder, .solution_name = name + extension, .entry = "grader" + extension};
      problem_.languages.push_back(language);
    }
  }

  // Sets `each` to the points of one test, if there are no subtasks.
  std::vector<GroupSize> read_groups(std::optional<double>& each) const {
    const std::optional<long> count = task_["n_input"].integer(0, 1'000'000);
    const Yaml& parameters = task_["score_type_parameters"];
    const bool is_stated = task_["score_type"] && parameters && count;
    const std::string type = is_stated ? task_["score_type"].text() : "";
    std::vector<GroupSize> groups;
    if (type == "GroupMin" || (type == "GroupMul" && problem_.checkers.empty())) {
      for (const Yaml& group : parameters.items()) {
        if (group.items().size() < 2 || !parse_number(group.items()[1].text()))
          group.fail("CMS's subtasks by pattern are not supported; expected [points, number of tests]");
        groups.push_back({group.items()[0].number(0, 1e15).value_or(0),
                          static_cast<std::size_t>(group.items()[1].integer(0, 1'000'000).value_or(0))});
      }
      return groups;
    }
    if (is_stated && type != "Sum") task_["score_type"].fail("CMS's score type '" + type + "' is not supported here");
    if (!is_stated && is_file(problem_.folder / "gen/GEN")) {
      groups = read_gen(problem_.folder / "gen/GEN");
      if (groups.size() > 1 || groups.front().points > 0) return groups;
    } else if (count && !(is_file(problem_.folder / "gen/cases.gen") && !is_stated)) {
      groups = {{0, static_cast<std::size_t>(*count)}};
    } else {
      task_.fail("a CMS task needs gen/GEN, or n_input without gen/cases.gen; task-maker writes them");
    }
    const double total = task_["total_value"].number(0, 1e15).value_or(100);
    each = is_stated ? parameters.number(0, 1e15)
                     : total / static_cast<double>(std::max<std::size_t>(groups.front().tests, 1));
    return groups;
  }

  void read_tests() {
    std::optional<double> each;
    std::vector<Subtask> subtasks;
    for (const GroupSize& group : read_groups(each)) {
      Subtask& subtask =
          subtasks.emplace_back(Subtask{.name = each ? "tests" : "subtask " + std::to_string(subtasks.size() + 1),
                                        .scoring = each ? Group::Scoring::sum : Group::Scoring::min,
                                        .points = group.points});
      while (subtask.tests.size() < group.tests) {
        const std::size_t number = subtask.tests.emplace_back(problem_.tests.size());
        const TestCase& test =
            problem_.tests.emplace_back(TestCase{.name = fmt::format("{:03}", number),
                                                 .input = problem_.folder / fmt::format("input/input{}.txt", number),
                                                 .answer = problem_.folder / fmt::format("output/output{}.txt", number),
                                                 .checker_arguments = problem_.checker_arguments,
                                                 .points = each.value_or(0)});
        if (is_made(test)) continue;
        throw InputError((is_file(test.input) ? test.answer : test.input).string() +
                         ": missing; gavel does not generate a CMS task's data, so run task-maker or cmsMake first");
      }
    }
    score_by_subtasks(problem_, subtasks);
  }

  Problem& problem_;
  const Yaml task_;
};

}  // namespace

bool is_cms_task(const fs::path& folder) {
  // Other tools have files of this name too.
  const auto has = [&](const char* name) { return is_folder(folder / name); };
  return !task_file_of(folder).empty() && (has("input") || has("gen") || has("sol"));
}

void load_cms(Problem& problem) {
  const fs::path file = task_file_of(problem.folder);
  if (file.empty()) throw InputError((problem.folder / "task.yaml").string() + ": CMS's tasks need this file");
  CmsLoader(problem, file).load();
}

}  // namespace gavel

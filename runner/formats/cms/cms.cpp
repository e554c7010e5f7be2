#include "runner/formats/cms/cms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/formats/cms/cms_data.hpp"
#include "runner/formats/common/links.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/common/settings.hpp"
#include "runner/formats/kattis/kattis.hpp"

namespace gavel {
namespace {

constexpr long kMostProcesses = 64;

// CMS's and task-maker's. Many concern only the statement, or how a contest is run.
const Arguments kCmsKeys = split_words(
    "name nome_breve title nome time_limit timeout memory_limit memlimit infile outfile output_only num_processes "
    "user_io n_input total_value score_type score_type_parameters score_precision score_mode public_testcases "
    "risultati "
    "primary_language version feedback_level difficulty syllabuslevel max_submission_number max_user_test_number "
    "min_submission_interval min_user_test_interval token_mode token_max_number token_min_interval token_gen_initial "
    "token_gen_number token_gen_interval token_gen_max token_gen_time token_initial token_total token_max "
    "output_only_testcases output_optional_testcases task_type interactive controller controller_time_limit "
    "controller_wall_time_limit controller_memory_limit controller_process_limit interactive_concurrent");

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

std::string precision_warning(const Yaml& precision) {
  return precision.where() + ": score_precision is not applied: CMS rounds scores to " +
         plural(precision.integer(0, 100).value_or(0), "decimal place") + ", and gavel does not";
}

// With the headers beside it.
std::optional<ProgramSpec> cms_judge(const fs::path& folder, const Arguments& stems) {
  ProgramSpec program{.path = find_cms_program(folder, stems), .convention = Convention::cms};
  if (program.path.empty()) return std::nullopt;
  for (const fs::path& file : package_entries(program.path.parent_path())) {
    const bool is_header = file.extension() == ".h" || file.extension() == ".hpp";
    if (is_header && mentions_any(program.path, {file.filename().string() + '"'}) && program.path.has_extension())
      program.extra_files.push_back(file);
  }
  return program;
}

class CmsLoader {
 public:
  CmsLoader(Problem& problem, const fs::path& file) : problem_(problem), file_(file), task_(Yaml::load(file)) {}

  void load() {
    if (!task_) throw InputError(file_.string() + ": this CMS task's settings are empty");
    refuse_other_kinds();
    warn_of_unknown_keys(problem_, task_, kCmsKeys);
    if (task_["score_precision"]) problem_.info.notes.push_back(precision_warning(task_["score_precision"]));
    problem_.info.title = either_key(task_, "title", "nome").text();
    problem_.task.build.judge_macro = "EVAL";
    problem_.authoring.standards.needs_accepted_example = false;
    Limits& limits = problem_.task.limits;
    limits.time = Seconds(either_key(task_, "time_limit", "timeout").number(0.001, 86400).value_or(1));
    limits.memory = mib(either_key(task_, "memory_limit", "memlimit").integer(1, 1 << 20).value_or(256));
    limits.output = mib(1024);
    limits.counts_stderr = false;
    if (const fs::path solution = find_cms_program(problem_.info.folder, {"sol/solution", "sol/soluzione"});
        solution.has_extension()) {
      problem_.authoring.reference = {solution};
    }

    const bool output_only = task_["output_only"].flag(false);
    const auto manager = output_only ? std::nullopt : cms_judge(problem_.info.folder, {"check/manager", "cor/manager"});
    manager ? read_communication(*manager) : read_batch();
    if (output_only) problem_.task.type = OutputOnly();
    load_cms_data(problem_, task_);
  }

 private:
  void refuse_other_kinds() const {
    for (const char* key :
         {"output_only_testcases", "output_optional_testcases", "task_type", "interactive", "controller"}) {
      if (task_[key]) task_[key].fail("this key of CMS's is not supported");
    }
    const fs::path controller =
        find_cms_program(problem_.info.folder, {"check/controller", "cor/controller", "check/interactor"});
    if (!controller.empty()) throw InputError(controller.string() + ": CMS's interactive tasks are not supported");
  }

  void read_batch() {
    problem_.task.io.input_file = file_name("infile", "input.txt");
    problem_.task.io.output_file = file_name("outfile", "output.txt");
    if (const auto checker = cms_judge(problem_.info.folder, {"check/checker", "cor/correttore"})) {
      problem_.task.checking.checkers = {*checker};
    } else {
      problem_.task.checking.arguments = {"line_tokens"};
      problem_.task.checking.forgives_byte_order_mark = false;
    }
    read_drivers("grader");
  }

  void read_communication(const ProgramSpec& manager) {
    const std::size_t processes = task_["num_processes"].integer(1, kMostProcesses).value_or(1);
    read_drivers("stub");
    const std::string io = task_["user_io"].text(problem_.task.build.drivers.empty() ? "std_io" : "fifo_io");
    if (io != "std_io" && io != "fifo_io") task_["user_io"].fail("expected CMS's std_io or fifo_io");
    problem_.task.type = Communication{manager, processes, io == "fifo_io"};
    // CMS would leave it out, and task-maker would build it in.
    if (const fs::path grader = find_cms_program(problem_.info.folder, {"sol/grader"});
        !grader.empty() && problem_.task.build.drivers.empty()) {
      throw InputError(grader.string() + ": a CMS task with a manager calls this file stub" +
                       grader.extension().string());
    }
  }

  // A key without a value means the standard stream, as an empty name does.
  std::string file_name(const std::string& key, const std::string& usual) const {
    const bool is_stated = std::ranges::count(task_.entries(), key, &Yaml::key) > 0;
    return data_file_name(is_stated ? task_[key].text() : usual, task_.where());
  }

  // sol/STEM.EXT, with the headers beside it, is the driver for one language. A language without one cannot be used.
  void read_drivers(const std::string& stem) {
    static const std::map<std::string, std::string> kLanguages{
        {".c", "c"},        {".cpp", "cpp"}, {".py", "python3"}, {".java", "java"},
        {".pas", "pascal"}, {".rs", "rust"}, {".go", "go"},      {".cs", "csharp"}};
    const fs::path sol = problem_.info.folder / "sol";
    const std::string name =
        data_file_name(either_key(task_, "name", "nome_breve").text(problem_.task.name), task_.where());
    for (const auto& [extension, language] : kLanguages) {
      if (!is_file(sol / (stem + extension))) continue;
      const fs::path& folder = problem_.info.new_storage();
      for (const fs::path& file : package_entries(sol)) {
        const bool is_header =
            file.extension() == ".h" || file.extension() == ".hpp" || file.native().ends_with("lib" + extension);
        if (is_header || file.filename() == stem + extension) fs::copy_file(file, folder / file.filename());
      }
      problem_.task.build.drivers[language] = {
          .folder = folder, .solution_name = name + extension, .entry = stem + extension};
      problem_.task.build.languages.push_back(language);
    }
    // Without it, programs in other languages would be taken for whole ones.
    if (const fs::path other = find_cms_program(problem_.info.folder, {"sol/" + stem});
        problem_.task.build.drivers.empty() && other.has_extension()) {
      throw InputError(other.string() + ": CMS's " + stem + "s in this language are not supported");
    }
  }

  Problem& problem_;
  fs::path file_;
  const Yaml task_;
};

}  // namespace

bool is_cms_task(const fs::path& folder) {
  // Other tools have files of this name too.
  const auto has = [&](const char* name) { return is_folder(folder / name); };
  return (!task_file_of(folder).empty() || is_file(folder / "task.yaml.orig")) &&
         (has("input") || has("gen") || has("sol"));
}

std::vector<fs::path> cms_contest_tasks(const fs::path& folder) {
  const fs::path file = folder / "contest.yaml";
  if (!is_file(file)) return {};
  // Other tools have a file of this name too.
  std::vector<fs::path> present = package_entries(folder);
  std::erase_if(present, [](const fs::path& entry) { return !is_cms_task(entry); });
  if (present.empty()) return {};
  refuse_escaping_link(file, folder);
  const Yaml contest = Yaml::load(file);
  const Yaml& listed = either_key(contest, "tasks", "problemi");
  if (!listed) return {};
  if (listed.items().empty()) listed.fail("this CMS contest lists no tasks");

  std::vector<fs::path> tasks;
  for (const Yaml& name : listed.items()) {
    const fs::path task = folder / data_file_name(name.text(), name.where());
    if (!task.has_filename() || !is_folder(task)) {
      name.fail("CMS's task '" + name.text() + "' has no folder here; mend this list, or name the tasks with commas");
    }
    tasks.push_back(task);
  }
  for (const fs::path& task : present) {
    if (std::ranges::count(tasks, task) == 0)
      log_warning(task.string() + ": skipped, as contest.yaml does not list it");
  }
  if (contest["score_precision"]) log_warning(precision_warning(contest["score_precision"]));
  return tasks;
}

void load_cms(Problem& problem) {
  const fs::path file = task_file_of(problem.info.folder);
  if (file.empty() && is_file(problem.info.folder / "task.yaml.orig")) {
    throw InputError((problem.info.folder / "task.yaml.orig").string() +
                     ": gavel does not read this file of task-maker's; run task-maker first");
  }
  if (file.empty()) throw InputError((problem.info.folder / "task.yaml").string() + ": CMS's tasks need this file");
  CmsLoader(problem, file).load();
}

std::vector<Example> cms_examples(const Problem& problem, std::vector<std::string>& notes) {
  std::vector<Example> examples = kattis_examples(problem, notes);
  for (const fs::path& file : package_entries(problem.info.folder / "sol")) {
    const bool is_official = (file.stem() == "solution" || file.stem() == "soluzione") && file.has_extension();
    if (!is_official || problem.task.is<OutputOnly>()) continue;
    examples.push_back({"accepted" / file.filename(), {file}, {promise_of_verdicts("its name", "AC", "")}});
  }
  return examples;
}

}  // namespace gavel

#include "runner/formats/gavel_yaml.hpp"

#include <set>

#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/formats/common/drivers.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/common/settings.hpp"
#include "runner/formats/plain/plain_judges.hpp"

namespace gavel {
namespace {

std::optional<int> exit_code(const Yaml& value) {
  const auto code = value.integer(1, 255);
  return code ? std::optional(static_cast<int>(*code)) : std::nullopt;
}

const Yaml& required(const Yaml& map, const std::string& key) {
  if (!map[key]) map.fail("'" + key + "' is missing");
  return map[key];
}

Generator read_generator(const Problem& problem, const Yaml& entry, std::set<std::string>& profile_names) {
  constexpr long kLargestSize = 1'000'000'000'000'000;
  entry.refuse_unknown_keys({"program", "args", "min_size", "max_size", "profiles"});
  Generator generator{.program = {path_in_package(problem, required(entry, "program"))}};
  if (entry["args"]) generator.arguments = read_arguments(entry["args"]);
  generator.min_size = entry["min_size"].integer(0, kLargestSize).value_or(generator.min_size);
  generator.max_size = entry["max_size"]
                           .integer(generator.min_size, kLargestSize)
                           .value_or(std::max(generator.max_size, generator.min_size));
  for (const Yaml& profile : entry["profiles"].entries()) generator.profiles.push_back({profile.key(), profile.text()});
  if (generator.profiles.empty()) generator.profiles.push_back({generator.program.path.stem(), ""});
  for (const Generator::Profile& profile : generator.profiles) {
    if (!profile_names.insert(profile.name).second) entry.fail("two profiles are named '" + profile.name + "'");
  }
  return generator;
}

Convention read_convention(const Yaml& value) {
  const std::optional<Convention> convention = parse_convention(value.text("auto"));
  if (!convention) value.fail("expected one of " + join(convention_names(), ", "));
  return *convention;
}

void read_judge(Problem& problem, const Yaml& judge, void (*choose)(Problem&, const std::optional<ProgramSpec>&)) {
  std::optional<ProgramSpec> program;
  if (required(judge, "program").text() != kNoProgram)
    program = {.path = path_in_package(problem, judge["program"]), .convention = read_convention(judge["convention"])};
  try {
    choose(problem, program);
  } catch (const InputError& error) {
    judge["program"].fail(error.what());
  }
}

void read_interactor(Problem& problem, const Yaml& interactor) {
  if (!interactor) return;
  interactor.refuse_unknown_keys({"program", "convention"});
  const Convention convention = read_convention(interactor["convention"]);
  if (convention != Convention::kattis && convention != Convention::testlib && convention != Convention::either)
    interactor["convention"].fail("expected kattis, testlib or auto");
  read_judge(problem, interactor, choose_interactor);
}

void read_checker(Problem& problem, const Yaml& checker) {
  checker.refuse_unknown_keys({"program", "convention", "args", "full_points", "needs_answer", "bad_input_exit"});
  const Convention convention = read_convention(checker["convention"]);
  if (checker["program"]) {
    read_judge(problem, checker, choose_checker);
  } else if (checker["convention"]) {
    if (problem.task.checking.checkers.empty())
      checker["convention"].fail("the problem has no checker; name one in 'program'");
    for (ProgramSpec& found : problem.task.checking.checkers) {
      found.convention = convention;
      found.convention_is_forced = convention != Convention::either;
    }
  }
  if (checker["args"]) set_checker_arguments(problem.task, read_checker_arguments(problem, checker["args"]));
  // No flags are the Kattis format's default, whatever the folder's own would be.
  if (checker["args"] && uses_default_comparison(problem.task) && problem.task.checking.arguments.empty())
    set_checker_arguments(problem.task, {"tokens"});
  if (checker["full_points"]) problem.task.checking.full_points = checker["full_points"].number(1e-9, 1e15);
  const bool needs_answer = checker["needs_answer"].flag(true);
  const std::optional<int> bad_input_exit = exit_code(checker["bad_input_exit"]);
  for_each_program(problem, [&](Role role, ProgramSpec& program) {
    if (role != Role::checker && role != Role::interactor) return;
    program.needs_answer = needs_answer;
    program.bad_input_exit = bad_input_exit;
  });
}

void read_reference(Problem& problem, const Yaml& reference) {
  reference.refuse_unknown_keys({"program", "no_answer_exit", "bad_input_exit", "gen_args"});
  if (const Yaml& unused = reference["gen_args"])  // exported packages may have it
    problem.info.notes.push_back(unused.where() + ": gen_args has no effect, and can be deleted");
  if (reference["program"]) problem.authoring.reference = {path_in_package(problem, reference["program"])};
  const std::optional<int> no_answer_exit = exit_code(reference["no_answer_exit"]);
  const std::optional<int> bad_input_exit = exit_code(reference["bad_input_exit"]);
  if (!problem.authoring.reference) return;
  problem.authoring.reference->no_answer_exit = no_answer_exit;
  problem.authoring.reference->bad_input_exit = bad_input_exit;
}

void read_language_limits(Limits& limits, const Yaml& languages) {
  for (const Yaml& language : languages.entries()) {
    language.refuse_unknown_keys({"time", "memory"});
    for (const Yaml& entry : language.entries()) {
      const std::optional<LimitChange> change = parse_limit_change(entry.text());
      if (!change) entry.fail("expected a factor such as 3x, or a number of seconds or MiB");
      (entry.key() == "time" ? limits.time_by_language : limits.memory_by_language)[language.key()] = *change;
    }
  }
}

void read_files(Task& task, const Yaml& files) {
  files.refuse_unknown_keys({"input", "output", "or_stdio"});
  if (files && (task.is<Interactive>() || task.is<Communication>())) files.fail("an interactive problem has no files");
  if (files["input"]) task.io.input_file = data_file_name(files["input"].text(), files.where());
  if (files["output"]) task.io.output_file = data_file_name(files["output"].text(), files.where());
  task.io.allows_stdio = files["or_stdio"].flag(task.io.allows_stdio);
}

void show_all_tests(Task& task) {
  for (TestCase& test : task.tests) test.shared = true;
  if (auto* suite = std::get_if<Suite>(&task.type)) suite->is_public = true;
}

// A binary stands in for its source only while that is unchanged, so an edited checker is never ignored.
void attach_binary(Problem& problem, const Yaml& entry) {
  entry.refuse_unknown_keys({"source", "sha256", "binary"});
  const fs::path source = problem.info.folder / required(entry, "source").text();
  if (!is_file(source) || !is_file(problem.info.folder / required(entry, "binary").text())) return;
  if (sha256_of(open_file(path_in_package(problem, entry["source"])).get()) != required(entry, "sha256").text()) return;
  for_each_program(problem, [&](Role, ProgramSpec& program) {
    const std::vector<fs::path> files = is_folder(program.path) ? list_files(program.path) : std::vector{program.path};
    if (files.size() == 1 && files[0].lexically_normal() == source.lexically_normal()) {
      program.binary = path_in_package(problem, entry["binary"]);
    }
  });
}

}  // namespace

void load_gavel_yaml(Problem& problem) {
  const Yaml file = Yaml::load(problem.info.folder / "generators/gavel.yaml");
  file.refuse_unknown_keys({"generators", "shrinker", "reference", "validators", "checker", "interactor", "drivers",
                            "limits", "languages", "files", "std", "count_stderr", "build", "binaries", "dialogue",
                            "ignore_exit_code", "all_visible"});

  std::set<std::string> profile_names;
  for (const Yaml& entry : file["generators"].items()) {
    problem.authoring.generators.push_back(read_generator(problem, entry, profile_names));
  }
  if (file["shrinker"]) problem.authoring.shrinker = {path_in_package(problem, file["shrinker"])};

  read_reference(problem, file["reference"]);

  for (const Yaml& validator : file["validators"].items()) {
    problem.authoring.validators.push_back(
        {.path = path_in_package(problem, validator), .convention = Convention::either});
  }
  read_interactor(problem, file["interactor"]);
  read_checker(problem, file["checker"]);
  file["drivers"].refuse_unknown_keys({"folder", "start_processes"});
  if (const Yaml& folder = file["drivers"]["folder"]) find_drivers(problem.task, path_in_package(problem, folder));
  set_driver_processes(problem, file["drivers"]["start_processes"]);
  read_limits(problem, file["limits"]);
  if (file["limits"]["time_limit"]) problem.info.limits_warning.clear();
  for (TestCase& test : problem.task.tests) {
    if (file["limits"]["time_limit"]) test.time_limit.reset();
    if (file["limits"]["memory"]) test.memory_limit.reset();
  }
  read_language_limits(problem.task.limits, file["languages"]);
  read_files(problem.task, file["files"]);
  if (const Yaml& dialogue = file["dialogue"])
    problem.task.io.prompts = parse_dialogue(dialogue.text(), dialogue.where() + ": dialogue");
  problem.task.io.ignores_exit_code = file["ignore_exit_code"].flag(false);
  if (file["all_visible"].flag(false)) show_all_tests(problem.task);
  problem.task.limits.counts_stderr = file["count_stderr"].flag(problem.task.limits.counts_stderr);
  problem.task.build.command = file["build"].text();
  if (file["std"]) problem.task.build.standard = checked_standard(file["std"].text(), file["std"].where());

  for (const Yaml& entry : file["binaries"].items()) attach_binary(problem, entry);
}

}  // namespace gavel

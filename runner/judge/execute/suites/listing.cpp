#include "runner/judge/execute/suites/listing.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/judge/execute/suites/call_values.hpp"
#include "runner/judge/execute/suites/suite_outline.hpp"
#include "runner/program/source/python_names.hpp"
#include "runner/sandbox/second_run.hpp"

namespace gavel {
namespace {

// The framework's report, or else why there is none.
struct Listing {
  std::string report;
  std::string fault;
};

// It is built in one way only, as it is expected to fail.
SolutionSource suite_with(const Task& task, std::vector<SourceFile> files, const Languages& languages) {
  const Submission submission{.language = task.build.languages.at(0),
                              .snapshot = std::make_shared<const Snapshot>(Snapshot{std::move(files)})};
  SolutionSource made = solution_source(task, submission, languages);
  made.source.is_hand_in = false;
  if (made.source.standard.empty()) made.source.standard = "gnu++20";
  return made;
}

// Python names the place on a line of its own.
std::string with_place(const std::string& error, const std::string& log) {
  static const RE2 last_place(R"re((?s).*File "([^"\n]+)", line (\d+))re");
  std::string file;
  std::string line;
  if (!RE2::PartialMatch(log, last_place, &file, &line)) return error;
  return file + ":" + line + ": " + error.substr(0, error.rfind(" (line "));
}

std::vector<std::string> missing_modules(const SolutionSource& suite) {
  std::vector<std::string> modules;
  for (const fs::path file : read_harness(suite.source.files, *suite.language, true).lacks) {
    if (!is_python_library(file.stem())) modules.push_back(file.stem());
  }
  return modules;
}

Listing try_listing(const Executor& executor, const SolutionSource& source, bool has_solution) {
  Builder& builder = executor.tools.builder();
  const std::string key = sha256("cases " + builder.fingerprint(source.source));
  if (const Fd kept = builder.cache().find_made(key)) return {read_whole(kept.get())};
  const Build build = has_solution ? build_solution(executor, source) : build_outline(executor, source);
  if (build.hit_limit) throw JudgeError("the suite cannot be built: " + build.error);
  if (!build.program) return {.fault = with_place(build.error, build.log)};
  const Arguments missing = has_solution || !source.language->is_script() ? Arguments() : missing_modules(source);
  const SuiteRun run = again_after_trouble(
      executor.box, [&] { return list_suite(executor, {build.program, Profile::tool, true}, missing); });
  if (const CaseReport* outside = run.find(""))
    return {.fault = with_place(join(split_words(outside->error + outside->failure), " "), run.outcome.errors)};
  if (!run.outcome.exited() || run.cases.empty())
    return {.fault = source.source.framework + " found no case, and " + describe_ending(run.outcome, run.limits)};
  builder.cache().save_made(key, run.report);
  return {run.report};
}

}  // namespace

std::string find_framework(const Task& task, const Languages& languages) {
  const auto& [id, driver] = *task.build.drivers.begin();
  const Language& language = *languages.named(id);
  std::string code;
  for (const SourceFile& file : read_source_files(driver.folder)) {
    if (!file.name.ends_with(".jar")) code += file.content + "\n";
  }
  std::vector<std::string> names;
  for (const Framework& framework : language.frameworks) {
    if (framework.sign.empty()) continue;
    if (RE2::PartialMatch(code, framework.sign)) return framework.id;
    names.push_back(framework.id);
  }
  // pytest's classes need no import, and have no base.
  if (language.is_script()) return names.at(0);
  throw InputError(task.name + ": its suite uses none of the frameworks " + join(names, ", "));
}

std::vector<CaseReport> list_cases(const Executor& executor, const Submission* model, const fs::path& folder) {
  const Task& task = executor.task;
  const Languages& languages = executor.tools.builder().languages();
  const SolutionSource bare = suite_with(task, {}, languages);
  Listing listing = try_listing(executor, bare, false);
  if (!listing.fault.empty() && !task.as<Suite>()->given.empty()) {
    // A stub may lack what the suite imports from it.
    Task alone = task;
    std::get<Suite>(alone.type).given.clear();
    Listing second = try_listing(executor, suite_with(alone, {}, languages), false);
    if (second.fault.empty()) listing = std::move(second);
  }
  if (!listing.fault.empty() && model != nullptr)
    listing = try_listing(executor, solution_source(task, *model, languages), true);
  if (listing.fault.empty()) return read_suite_report(listing.report, bare.language->framework(bare.source.framework));
  if (contains(listing.fault, "No module named"))
    throw JudgeError("the suite needs a module that is missing: " + listing.fault);
  throw InputError(folder.string() + ": its cases cannot be listed: " + listing.fault +
                   (model == nullptr ? ". If they depend on the solution, give yours with --solution" : ""));
}

void require_sound_calls(const Executor& executor, const fs::path& folder) {
  const Build build = build_solution(executor, suite_with(executor.task, {}, executor.tools.builder().languages()));
  if (build.program) return;
  std::string fault = with_place(build.error, build.log);
  RE2::Replace(&fault, R"((\.\w+)\.py:)", R"(\1:)");
  throw InputError((folder / fault).string());
}

bool passes_with(const Executor& executor, std::vector<SourceFile> files) {
  Builder& builder = executor.tools.builder();
  const SolutionSource source = suite_with(executor.task, std::move(files), builder.languages());
  const std::string key = sha256("fails " + builder.fingerprint(source.source));
  if (builder.cache().find_made(key)) return false;
  if (const Build build = build_solution(executor, source); build.program) {
    const SuiteRun run = again_after_trouble(
        executor.box, [&] { return run_whole_suite(executor, {build.program, Profile::tool, true}); });
    const auto passes = [&](const TestCase& test) {
      const CaseReport* found = run.find(test.arguments.at(0));
      return found != nullptr &&
             (is_list_of_calls(executor.task) ? gives_expected(*found, read_whole(open_file(test.answer).get()), true)
                                              : found->passed);
    };
    if (std::ranges::all_of(executor.task.tests, passes)) return true;
  }
  builder.cache().save_made(key, "fails");
  return false;
}

}  // namespace gavel

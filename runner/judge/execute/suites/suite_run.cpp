#include "runner/judge/execute/suites/suite_run.hpp"

#include <algorithm>
#include <pugixml.hpp>

#include "runner/base/error.hpp"

namespace gavel {
namespace {

constexpr const char* kCasesFile = ".gavel-cases";
constexpr const char* kAllCallsFile = ".gavel-all-calls";
constexpr const char* kReportFile = ".gavel-report";
constexpr Bytes kLargestReport = mib(64);
constexpr double kShareForWholeSuite = 0.75;
constexpr std::size_t kMostLeftOut = 5;

enum class Scope { list, one, whole };

CaseReport read_case(const pugi::xml_node& node, const Framework::Report& form) {
  const auto text = [&](const std::string& path) { return pugi::xpath_query(path.c_str()).evaluate_string(node); };
  const auto holds = [&](const std::string& path) { return pugi::xpath_query(path.c_str()).evaluate_boolean(node); };
  const auto attribute = [&](const char* name) -> std::string { return node.attribute(name).value(); };
  CaseReport found{.id = text(form.id),
                   .name = text(form.name),
                   .is_off = holds(form.is_off),
                   .weight = parse_number(attribute("weight")),
                   .visibility = attribute("visibility"),
                   .passed = holds(form.passed),
                   .error = text(form.error),
                   .mistake = attribute("mistake"),
                   .share = parse_number(attribute("share")),
                   .printed = attribute("printed"),
                   .said = attribute("said")};
  for (const std::string& path : form.failure) {
    if (found.failure.empty()) found.failure = text(path);
  }
  if (node.attribute("value")) found.value = attribute("value");
  return found;
}

// So that a framework takes it for a name, and not for a pattern.
std::string with_escapes(std::string_view name) {
  std::string text;
  for (const char c : name) text.append(is_word_character(c) || c == ' ' ? "" : "\\").push_back(c);
  return text;
}

Arguments framework_arguments(const Framework& framework, Scope scope, const std::vector<std::string>& ids) {
  Arguments arguments = scope == Scope::list ? framework.list : framework.run;
  Substitutions values{{"report", kReportFile}};
  if (scope == Scope::one) {
    arguments.insert(arguments.end(), framework.select.begin(), framework.select.end());
    values["case"] = framework.escapes ? with_escapes(ids.front()) : ids.front();
  }
  return expand(arguments, values);
}

const Framework& framework_of(const Executor& executor, const Solution& solution) {
  return solution.program->language->framework(executor.task.as<Suite>()->framework);
}

std::vector<std::string> case_ids(const Task& task) {
  std::vector<std::string> ids;
  ids.reserve(task.tests.size());
  for (const TestCase& test : task.tests) ids.push_back(test.arguments.at(0));
  return ids;
}

SuiteRun run_framework(const Executor& executor, const Solution& solution, Scope scope,
                       const std::vector<std::string>& ids) {
  const Framework& framework = framework_of(executor, solution);
  const TestCase settings{.arguments = framework_arguments(framework, scope, ids)};
  SolutionRun started(executor, {settings}, solution);
  Command& command = started.command;
  started.limits.exit_code.reset();
  if (scope == Scope::whole)
    command.limits.cpu = kShareForWholeSuite * (started.limits.time + started.limits.extra_time);
  const fs::path folder = command.folder;
  write_file(folder / kCasesFile, ids.empty() ? "" : join(ids, "\n") + "\n");
  if (is_list_of_calls(executor.task)) write_file(folder / kAllCallsFile, join(case_ids(executor.task), "\n"));
  fs::remove(folder / kReportFile);

  SuiteRun run{executor.box.run(command), command.limits};
  run.outcome.errors = replace_all(run.outcome.errors, (folder / "").native(), "");
  run.ending = started.classify(run.outcome);
  if (is_file(folder / kReportFile) && access((folder / kReportFile).c_str(), R_OK) == 0) {
    const std::string report = read_start(open_file(folder / kReportFile).get(), kLargestReport);
    run.report = solution.program->without_folder(replace_all(report, (folder / "").native(), ""));
  }
  run.cases = read_suite_report(run.report, framework);
  if (run.cases.empty() || !std::ranges::all_of(run.cases, &CaseReport::passed)) started.rule_out_trouble(run.outcome);
  run.doubtful = is_doubtful(run.outcome, started.limits);
  return run;
}

}  // namespace

std::vector<CaseReport> read_suite_report(const std::string& xml, const Framework& framework) {
  pugi::xml_document document;
  document.load_buffer(xml.data(), xml.size(), pugi::parse_default | pugi::parse_fragment, pugi::encoding_utf8);
  std::vector<CaseReport> cases;
  try {
    for (const pugi::xpath_node& found : document.select_nodes(framework.report.cases.c_str()))
      cases.push_back(read_case(found.node(), framework.report));
  } catch (const pugi::xpath_exception& error) {
    throw JudgeError("the language table has a bad XPath for the report of " + framework.id + ": " + error.what());
  }
  return cases;
}

const CaseReport* SuiteRun::find(const std::string& id) const {
  const auto found = std::ranges::find(cases.rbegin(), cases.rend(), id, &CaseReport::id);
  return found == cases.rend() ? nullptr : &*found;
}

SuiteRun list_suite(const Executor& executor, const Solution& solution, const std::vector<std::string>& missing) {
  return run_framework(executor, solution, Scope::list, missing);
}

SuiteRun run_case_alone(const Executor& executor, const Solution& solution, const std::string& id) {
  return run_framework(executor, solution, Scope::one, {id});
}

SuiteRun run_whole_suite(const Executor& executor, const Solution& solution) {
  return run_framework(executor, solution, Scope::whole, case_ids(executor.task));
}

SuiteRun run_past_broken_cases(const Executor& executor, const Solution& solution, SuiteRun whole) {
  // Only gavel's own adapters can be given a choice of cases.
  if (framework_of(executor, solution).adds.empty()) return whole;
  std::vector<std::string> ids = case_ids(executor.task);
  for (std::size_t left_out = 0; left_out < kMostLeftOut && ids.size() > 2 && whole.find("") == nullptr; ++left_out) {
    const auto broken = std::ranges::find_if(ids, [&](const std::string& id) { return whole.find(id) == nullptr; });
    if (broken == ids.end()) break;
    ids.erase(broken);
    whole = run_framework(executor, solution, Scope::whole, ids);
  }
  return whole;
}

}  // namespace gavel

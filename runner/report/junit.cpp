#include "runner/report/junit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <ostream>
#include <pugixml.hpp>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/model/standings.hpp"
#include "runner/report/comments.hpp"

namespace gavel {
namespace {

struct Case {
  std::string name;
  std::string_view outcome;  // "failure", "error" or "skipped"; empty if it passed
  std::string_view type;
  std::string message;
  std::string text;
  Seconds time{};
};

struct XmlSuite {
  std::string name;
  std::vector<std::pair<std::string, std::string>> properties;
  std::vector<Case> cases;
};

struct Counts {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  std::size_t skipped = 0;
  Seconds time{};

  void add(const XmlSuite& suite) {
    tests += suite.cases.size();
    failures += std::ranges::count(suite.cases, "failure", &Case::outcome);
    errors += std::ranges::count(suite.cases, "error", &Case::outcome);
    skipped += std::ranges::count(suite.cases, "skipped", &Case::outcome);
    for (const Case& one : suite.cases) time += one.time;
  }
};

Case case_of(const std::string& name, const ExplainedVerdict& found, Seconds time) {
  if (found.verdict == Verdict::AC) return {.name = name, .time = time};
  const char* outcome = found.verdict == Verdict::JE ? "error" : "failure";
  return {name, outcome, to_text(found.verdict), found.message, found.message, time};
}

// "Cause: out-of-bounds at sum.c:11: TEXT", and the line below it.
std::string cause_lines(const Cause& cause) {
  std::string text = heading_of(cause) + ": " + cause.kind;
  if (!cause.file.empty()) text += " at " + cause.file + (cause.line > 0 ? fmt::format(":{}", cause.line) : "");
  if (!cause.text.empty()) text += ": " + cause.text;
  return cause.code.empty() ? text : fmt::format("{}\n    {}", text, trim(cause.code));
}

XmlSuite suite_of(const SubmissionResult& result) {
  const Submission& submission = result.submission;
  XmlSuite suite{submission.problem + ": " + with_id(submission.contestant, submission.id),
                 {{"contestant", submission.contestant},
                  {"id", submission.id},
                  {"problem", submission.problem},
                  {"path", submission.path},
                  {"verdict", std::string(to_text(result.verdict))},
                  {"score", result.score ? to_text(*result.score) : ""},
                  {"hint", result.hint},
                  {"worker", result.worker}}};
  for (const std::string& note : submission.notes) suite.properties.emplace_back("note", note);
  for (const TestResult& test : result.tests) suite.cases.push_back(case_of(test.name, test, test.cpu));
  if (result.verdict == Verdict::AC) return suite;

  const TestResult* failed = deciding_test(result);
  if (failed == nullptr)
    suite.cases.push_back(case_of(result.verdict == Verdict::CE ? "compile" : "judging", result, {}));
  Case& decisive = failed != nullptr ? suite.cases[failed - result.tests.data()] : suite.cases.back();
  if (result.cause) decisive.text += "\n" + cause_lines(*result.cause);
  if (!result.hint.empty()) decisive.text += "\nHint: " + result.hint;
  if (result.verdict == Verdict::CE && !result.compiler_log.empty()) decisive.text += "\n\n" + result.compiler_log;
  return suite;
}

// One at a time, so that a large grading never exists as XML all at once.
void for_each_suite(const Results& results, const std::function<void(const XmlSuite&)>& visit) {
  std::map<std::tuple<std::string, std::string, std::string>, const Mark*> marks;
  for (const Mark& mark : results.marks) marks[{mark.contestant, mark.id, mark.problem}] = &mark;
  const auto visit_marked = [&](const auto& owner, XmlSuite suite) {
    if (const auto found = marks.find({owner.contestant, owner.id, owner.problem}); found != marks.end()) {
      const Mark& mark = *found->second;
      const auto text = [](std::optional<double> points) { return points ? to_text(*points) : ""; };
      suite.properties.insert(suite.properties.end(), {{"raw", text(mark.raw)},
                                                       {"penalty", text(mark.penalty)},
                                                       {"override", text(mark.override_score)},
                                                       {"mark", text(mark.value)}});
    }
    visit(suite);
  };
  for (const SubmissionResult& result : results.submissions) visit_marked(result.submission, suite_of(result));
  for (const Missing& missing : results.missing) {
    visit_marked(missing, {missing.problem + ": " + with_id(missing.contestant, missing.id),
                           {{"contestant", missing.contestant}, {"id", missing.id}, {"problem", missing.problem}},
                           {{"submission", "failure", "missing", describe(missing)}}});
  }
  XmlSuite strays{"not graded"};
  for (const Unmatched& file : results.unmatched) strays.cases.push_back({file.path, "skipped", {}, file.reason});
  if (!strays.cases.empty()) visit(strays);
}

// XML has no way to write most control characters.
void set(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = printable(value).c_str();
}

std::string time_attribute(Seconds time) { return fmt::format("{:.3f}", time.count()); }

void write_suite(std::ostream& out, const XmlSuite& suite) {
  Counts counts;
  counts.add(suite);
  pugi::xml_document document;
  pugi::xml_node node = document.append_child("testsuite");
  set(node, "name", suite.name);
  node.append_attribute("tests") = counts.tests;
  node.append_attribute("failures") = counts.failures;
  node.append_attribute("errors") = counts.errors;
  node.append_attribute("skipped") = counts.skipped;
  set(node, "time", time_attribute(counts.time));
  pugi::xml_node properties = node.append_child("properties");
  for (const auto& [name, value] : suite.properties) {
    if (value.empty()) continue;
    const pugi::xml_node property = properties.append_child("property");
    set(property, "name", name);
    set(property, "value", value);
  }
  for (const Case& one : suite.cases) {
    pugi::xml_node test = node.append_child("testcase");
    set(test, "classname", suite.name);
    set(test, "name", one.name);
    set(test, "time", time_attribute(one.time));
    if (one.outcome.empty()) continue;
    const pugi::xml_node outcome = test.append_child(std::string(one.outcome).c_str());
    if (!one.type.empty()) set(outcome, "type", one.type);
    set(outcome, "message", one.message);
    if (!one.text.empty()) outcome.text() = printable_lines(one.text).c_str();
  }
  node.print(out, " ", pugi::format_default, pugi::encoding_utf8, 1);
}

}  // namespace

void write_junit_report(std::ostream& out, const Results& results) {
  Counts counts;
  for_each_suite(results, [&](const XmlSuite& suite) { counts.add(suite); });
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      << fmt::format("<testsuites name=\"gavel\" tests=\"{}\" failures=\"{}\" errors=\"{}\" time=\"{}\">\n",
                     counts.tests, counts.failures, counts.errors, time_attribute(counts.time));
  for_each_suite(results, [&](const XmlSuite& suite) { write_suite(out, suite); });
  out << "</testsuites>\n";
}

}  // namespace gavel

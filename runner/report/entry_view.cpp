#include "runner/report/entry_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/report/comments.hpp"
#include "runner/report/evidence_view.hpp"
#include "runner/report/score_text.hpp"
#include "runner/report/small_failures.hpp"
#include "runner/report/source_view.hpp"

namespace gavel {
namespace {

constexpr std::size_t kListedFailures = 50;

const std::string& name_for(const TestResult& test, Reader reader) {
  return reader == Reader::teacher ? test.name : test.name_for_contestant();
}

View tile_view(const TestResult& test, const ProblemSummary& problem, Reader reader) {
  const auto memory = static_cast<double>(test.memory.count);
  View view;
  view.set("test", name_for(test, reader)).set("verdict", to_text(test.verdict));
  view.set("time", fmt::format("{:.2f}", test.cpu.count()));
  view.set("time_share", percent(test.cpu.count(), problem.time_limit.count()));
  view.set("memory", fmt::format("{:.1f}", memory / static_cast<double>(mib(1).count)));
  return view.set("memory_share", percent(memory, static_cast<double>(problem.memory_limit.count)));
}

View failure_view(const TestResult& test, Reader reader) {
  View view;
  view.set("test", name_for(test, reader)).set("verdict", to_text(test.verdict));
  view.set("cost", test.cost > kScoreNoise ? score_text(test.cost) : "");
  return view.set("reason", may_see(test, reader) ? test.message : public_reason(test));
}

const TestResult* test_of(const Loss& loss, const SubmissionResult& result) {
  return loss.test ? &result.tests.at(*loss.test) : nullptr;
}

// The tests that the headline and the losses speak of, the most important first.
std::vector<const TestResult*> leading_tests(const SubmissionResult& result) {
  std::vector<const TestResult*> tests;
  const auto add = [&](const TestResult* test) {
    if (test != nullptr && std::ranges::count(tests, test) == 0) tests.push_back(test);
  };
  add(deciding_test(result));
  for (const Loss& loss : result.losses) add(test_of(loss, result));
  return tests;
}

void add_tests(View& view, const SubmissionResult& result, const ProblemSummary& problem, Reader reader) {
  const std::vector<const TestResult*> leading = leading_tests(result);
  std::size_t failed = 0;
  for (const TestResult& test : result.tests) {
    view.add("tiles", tile_view(test, problem, reader));
    failed += test.verdict == Verdict::AC ? 0 : 1;
    if (test.cost > kScoreNoise && result.score) {
      view.flag("has_costs", true).add("costs", failure_view(test, reader));
    } else if (test.verdict != Verdict::AC && failed <= kListedFailures && std::ranges::count(leading, &test) == 0) {
      view.add("failures", failure_view(test, reader));
    }
  }
  const std::size_t unrun = problem.test_count - std::min(problem.test_count, result.tests.size());
  view.flag("ran", !result.tests.empty()).count("passed", result.tests.size() - failed);
  view.set("unrun", unrun > 0 ? std::to_string(unrun) : "");
}

// So it is with a case of a suite that ran out of time.
bool shows_nothing(const Evidence& evidence) {
  return evidence.input.file_size == 0 && !evidence.output && evidence.pictures.empty() &&
         (evidence.errors + evidence.detail + evidence.exchange).empty();
}

// The first that the reader may see is open, and any others are folded.
void add_evidence(View& view, const SubmissionResult& result, Reader reader) {
  std::vector<const TestResult*> tests = leading_tests(result);
  view.flag("secret", !tests.empty() && !may_see(*tests.front(), reader));
  const TestResult* first = verdicts_test(result);
  if (first != nullptr && std::ranges::count(tests, first) == 0) tests.push_back(first);
  for (const TestResult& test : result.tests) {
    if (test.shared && std::ranges::count(tests, &test) == 0) tests.push_back(&test);
  }
  std::erase_if(tests, [&](const TestResult* test) {
    return !test->evidence || !may_see(*test, reader) || shows_nothing(*test->evidence);
  });
  for (const TestResult* test : tests) {
    view.add("evidence", evidence_view(*test, reader).flag("folded", test != tests.front()));
  }
}

View loss_view(const Loss& loss, const SubmissionResult& result, Reader reader) {
  const TestResult* test = test_of(loss, result);
  View view;
  view.set("group", loss.group).set("needs", loss.needs).set("lost", score_text(loss.points, loss.max_score));
  view.set("worth", score_text(loss.max_score)).set("tone", test != nullptr ? to_text(test->verdict) : "partial");
  return test != nullptr ? view.add("failure", failure_view(*test, reader)) : view;
}

// The headline is the largest loss, if there is one. The verdict stays that of the first failed test.
void add_outcome(View& view, const SubmissionResult& result, const ProblemSummary& problem, Reader reader) {
  view.set("score", result.score ? score_text(*result.score, problem.max_score) : "");
  if (result.losses.empty()) {
    view.set("verdict", to_text(result.verdict)).set("words", in_words(result.verdict));
    view.set("message", reader == Reader::teacher ? result.message : public_reason(result));
    return;
  }
  const TestResult* test = test_of(result.losses.front(), result);
  view.set("verdict", test != nullptr ? to_text(test->verdict) : "partial");
  view.set("words", test != nullptr ? in_words(test->verdict) : "partial points");
  view.add("largest", loss_view(result.losses.front(), result, reader));
  view.flag("several_losses", result.losses.size() > 1);
  for (const Loss& loss : result.losses) view.add("losses", loss_view(loss, result, reader));
  const TestResult* first = verdicts_test(result);
  if (first == nullptr) {
    view.set("message", reader == Reader::teacher ? result.message : public_reason(result));
  } else if (test == nullptr || test->verdict != result.verdict) {
    view.add("first_failure", failure_view(*first, reader));
  }
}

View cause_view(const Cause& cause, const SubmissionResult& result, Reader reader) {
  const TestResult* test = deciding_test(result);
  const bool open = reader == Reader::teacher || (test != nullptr && test->shared);
  View view;
  view.set("kind", kind_in_words(cause.kind)).set("text", open ? cause.text : cause.public_text);
  view.flag("observed", cause.basis == Cause::Basis::observed);
  view.set("file", cause.file).set("line", cause.line > 0 ? std::to_string(cause.line) : "");
  view.set("test", test != nullptr && result.losses.size() > 1 ? name_for(*test, reader) : "");
  return view.set("code", trim(cause.code));
}

View submission_view(const SubmissionResult& result, const ProblemSummary& problem, Reader reader) {
  View view;
  add_outcome(view, result, problem, reader);
  view.set("hint", result.hint).set("path", result.submission.path).set("language", result.language);
  view.set("worker", reader == Reader::teacher ? result.worker : "");
  view.set("compiler_log", reader == Reader::teacher ? result.compiler_log : result.log_for_contestant())
      .flag("refused", result.verdict == Verdict::CE);
  for (const std::string& note : result.submission.notes) view.add("notes", View().set("note", note));
  for (const GroupResult& group : result.groups) {
    View item;
    item.set("group", group.name).set("verdict", to_text(group.verdict));
    item.set("score", score_text(group.score, group.max_score));
    view.add("groups", item.set("max_score", group.max_score ? score_text(*group.max_score) : ""));
  }
  add_tests(view, result, problem, reader);
  add_evidence(view, result, reader);
  if (const std::optional<SmallFailure>& failure = result.small_failure)
    view.add("small_failure", small_failure_view(*failure, reader == Reader::teacher ? "the program" : "your program"));
  const bool marked = add_sources(view, result);
  if (result.cause) view.add("cause", cause_view(*result.cause, result, reader).flag("marked", marked));
  return view;
}

// The message of a JE may name one of the problem's files.
void hide_own_folders(View& view, const Results& results) {
  for (auto& [name, text] : view.texts) {
    if (name == "path" || name == "message" || name == "reason" || name == "missing")
      text = without_own_folders(text, results);
  }
  for (auto& [name, items] : view.lists) {
    for (View& item : items) hide_own_folders(item, results);
  }
}

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

// As canonicalAnchor() in dialog.js spells it.
std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const bool plain = is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z') || c == '-' || c == '_' || c == '.';
    encoded += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

}  // namespace

View entry_view(const Standing& standing, const Entry& entry, const ProblemSummary& problem, const Results& results,
                Reader reader) {
  View view = reader == Reader::teacher ? person_view(standing) : View();
  view.set("problem", problem.title).set("tests", plural(problem.test_count, "test"));
  view.set("max_score", problem.max_score ? score_text(*problem.max_score) : "");
  view.set("time_limit", to_text(problem.time_limit)).set("memory_limit", to_text(problem.memory_limit));
  view.set("missing", entry.missing != nullptr ? entry.missing->reason : "").flag("in_doubt", !entry.score());
  if (entry.mark != nullptr && (!account_of(*entry.mark).empty() || !entry.mark->comment.empty()))
    view.add("mark", mark_view(*entry.mark, reader));
  for (const SubmissionResult* result : entry.submissions) {
    View item = submission_view(*result, problem, reader);
    item.flag("surpassed", result != entry.counted());
    view.add("submissions", std::move(item));
  }
  hide_own_folders(view, results);
  return view;
}

View mark_view(const Mark& mark, Reader reader) {
  const auto text = [](std::optional<double> points) { return points ? score_text(*points) : "?"; };
  View view;
  view.set("raw", text(mark.raw)).set("penalty", mark.penalty != 0 ? text(mark.penalty) : "");
  view.set("override", override_text(mark)).set("value", text(mark.value));
  std::vector<std::string> steps = steps_of(mark);
  for (std::string& step : steps) step = capitalised(step) + ".";
  view.set("steps", join(steps, " ")).set("comment", mark.comment);
  return view.set("warning", reader == Reader::teacher ? mark.warning : "");
}

View person_view(const Standing& standing) {
  return View().set("name", printable(standing.name)).set("id", standing.id == standing.name ? "" : standing.id);
}

View cell_view(const Entry& entry, const ProblemSummary& problem, const std::string& link) {
  View view;
  view.set("anchor", link);
  const SubmissionResult* result = entry.counted();
  const std::optional<double> score = entry.score();
  if (entry.mark != nullptr && entry.mark->is_adjusted()) view.set("adjusted", account_of(*entry.mark));
  if (result == nullptr) {
    view.set("verdict", "missing").set("words", score ? "no submission" : "no mark yet").flag("absent", score == 0);
  } else {
    view.set("verdict", to_text(result->verdict)).set("words", in_words(result->verdict));
    view.set("cause", result->cause ? kind_in_words(result->cause->kind) : "");
  }
  if (!score || (result == nullptr && score == 0)) return view;
  return view.set("score", score_text(*score, problem.max_score)).set("exact", fmt::format("{}", *score));
}

std::string entry_anchor(const Standing& standing, const ProblemSummary& problem) {
  const std::string id = standing.id.empty() ? "" : percent_encoded(standing.id) + "/";
  return percent_encoded(standing.name) + "/" + id + percent_encoded(problem.name);
}

std::string kind_in_words(const std::string& kind) {
  // The others read well as they are.
  static const std::map<std::string, std::string> words{{"uninitialised", "Uninitialised value"},
                                                        {"out-of-bounds", "Access out of bounds"},
                                                        {"null", "Null reference"},
                                                        {"slow", "Where the time goes"},
                                                        {"output", "Where the output comes from"},
                                                        {"input", "Reading the input"},
                                                        {"refused", "Refused by the sandbox"},
                                                        {"undefined", "Undefined behaviour"},
                                                        {"main", "The main method"},
                                                        {"second-scanner", "A second Scanner"},
                                                        {"rest-of-line", "The rest of a line"},
                                                        {"equals", "Comparing with =="},
                                                        {"unfinished", "Unfinished search"},
                                                        {"stack", "Stack overflow"}};
  if (const auto known = words.find(kind); known != words.end()) return known->second;
  return capitalised(replace_all(kind, "-", " "));
}

std::string percent(double part, double whole) {
  return fmt::format("{:.3g}", whole > 0 ? std::round(std::clamp(1000 * part / whole, 0.0, 1000.0)) / 10 : 0);
}

}  // namespace gavel

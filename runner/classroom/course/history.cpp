#include "runner/classroom/course/history.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <ostream>

#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/log.hpp"
#include "runner/base/output_file.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kHistoryFormat = 1;
constexpr std::size_t kHashLength = 16;

Json number_or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }
std::optional<double> number_in(const Json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.get<double>());
}

void add_content(Fingerprint& hash, const fs::path& path) {
  for (const fs::path& file : is_folder(path) ? list_files(path) : std::vector{path})
    hash.add(is_file(file) ? sha256_of(open_file(file).get()) : "");
}

std::string hash_tests(const Task& task) {
  Fingerprint hash;
  for (const TestCase& test : task.tests) {
    for (const fs::path& path : {test.input, test.answer, test.files, test.expected_files}) add_content(hash, path);
    hash.add(test.arguments);
  }
  return hash.finish().substr(0, kHashLength);
}

std::string hash_rules(const Task& task) {
  const Limits& limits = task.limits;
  Fingerprint hash;
  hash.add({to_text(limits.time.value_or(Seconds())), to_text(limits.memory), to_text(limits.output.value_or(Bytes())),
            task.build.standard, task.build.command, task.io.input_file, task.io.output_file});
  hash.add(task.checking.arguments).add(task.build.languages);
  hash.add(
      fmt::format("{} {} {} {}", task.scoring.is_scored, task.sanitizes, task.io.allows_stdio, limits.counts_stderr));
  for (const auto* changes : {&limits.time_by_language, &limits.memory_by_language}) {
    for (const auto& [language, change] : *changes) hash.add(language).add(to_text(change.applied_to(1)));
  }
  if (task.io.prompts != Prompts::none) hash.add(to_text(task.io.prompts));
  if (task.io.ignores_exit_code) hash.add("any exit code");
  // Equal shares stay equal when a test is added.
  for (const TestCase& test : task.tests) {
    if (test.points != task.tests[0].points) hash.add(test.name).add(to_text(test.points));
  }
  for (const ProgramSpec& checker : task.checking.checkers) add_content(hash, checker.path);
  if (is_judged_by_description(task)) hash.add(task.checking.description);
  if (task.is<Interactive>()) add_content(hash, interactor_of(task)->path);
  for (const auto& [language, driver] : task.build.drivers) add_content(hash, driver.folder);
  return hash.finish().substr(0, kHashLength);
}

// Why a mark changed, if its score, penalty and override did not.
std::string last_reason(std::optional<double> old, std::optional<double> now) {
  if (!now) return "it is in doubt now";
  return old ? "the rounding changed" : "a doubt was settled";
}

// A platform may rename a file.
std::string hash_source(const Snapshot& snapshot) {
  Fingerprint hash;
  for (const SourceFile& file : snapshot.files) hash.add(file.content);
  return hash.finish().substr(0, kHashLength);
}

}  // namespace

fs::path history_file_of(const fs::path& course) { return fs::path(course).replace_extension(".marks.json"); }

History::History(const fs::path& course) : course_(course), file_(history_file_of(course)) { read(); }

void History::read() {
  if (!is_file(file_)) return;
  try {
    const Json all = Json::parse(read_file(file_, mib(256)));
    if (all.at("format") != kHistoryFormat) throw InputError(file_.string() + ": was written by a later gavel");
    for (const Json& one : all.at("problems"))
      problems_[one.at("name")] = {number_in(one.at("points")), one.at("tests"), one.at("rules")};
    for (const Json& one : all.at("marks")) {
      marks_[{one.at("contestant"), one.at("id"), one.at("problem")}] = {
          number_in(one.at("mark")), number_in(one.at("raw")), one.at("penalty"), number_in(one.at("override")),
          one.at("comment"),         one.at("verdict"),        one.at("source"),  one.at("overridden")};
    }
  } catch (const Json::exception& error) {
    throw InputError(file_.string() + ": the last grading's marks cannot be read (" + error.what() +
                     "); move the file away to grade without them");
  }
}

std::string History::why(const Record& old, const Record& now, const ProblemRecord& was, const ProblemRecord& is) {
  std::vector<std::string> reasons;
  if (old.override_score != now.override_score) {
    reasons.emplace_back(!old.override_score  ? "an override was added"
                         : now.override_score ? "the override changed"
                                              : "the override was removed");
    if (now.override_score) return reasons[0];
  }
  if (old.source != now.source) {
    reasons.emplace_back(old.source.empty()   ? "a submission was found"
                         : now.source.empty() ? "the submission is gone"
                                              : "the submission changed");
  } else if (old.raw != now.raw) {
    const std::size_t before = reasons.size();
    if (was.points != is.points) reasons.emplace_back("the problem's points changed");
    if (was.tests != is.tests) reasons.emplace_back("the tests changed");
    if (was.rules != is.rules) reasons.emplace_back("the limits, checker or scoring changed");
    if (now.source.empty()) reasons = {"the match with the roster changed"};
    if (reasons.size() == before) reasons.emplace_back("the same program ran differently on the same tests");
  }
  if (old.verdict != now.verdict && !old.verdict.empty() && !now.verdict.empty())
    reasons.push_back("was " + old.verdict + ", is " + now.verdict);
  if (old.penalty != now.penalty)
    reasons.push_back("the penalty was " + to_text(old.penalty) + ", is " + to_text(now.penalty));
  return reasons.empty() ? last_reason(old.mark, now.mark) : join(reasons, "; ");
}

void History::update(Results& results, std::span<const Problem* const> problems) {
  try {
    lock_.emplace(course_);
  } catch (const JudgeError& error) {
    log_debug(error.what());  // the reports may still be written, and save() says why the marks cannot
  }
  read();  // another grading may have ended meanwhile
  const std::map<std::string, ProblemRecord> earlier = problems_;
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const Task& task = problems[index]->task;
    problems_[valid_utf8(task.name)] = {results.problems[index].max_score, hash_tests(task), hash_rules(task)};
  }
  for (Mark& mark : results.marks) {
    Record now{mark.value, mark.raw, mark.penalty, mark.override_score ? mark.override_score : mark.adjustment,
               valid_utf8(mark.comment)};
    if (mark.submission) {
      now.verdict = to_text(results.submissions[*mark.submission].verdict);
      now.source = hash_source(*results.submissions[*mark.submission].submission.snapshot);
    }
    now.overridden = now.source;
    const std::string problem = valid_utf8(mark.problem);
    const auto [record, is_new] = marks_.try_emplace({valid_utf8(mark.contestant), valid_utf8(mark.id), problem}, now);
    const Record old = record->second;
    const bool has_override = now.override_score || !now.comment.empty();
    if (has_override && old.override_score == now.override_score && old.comment == now.comment)
      now.overridden = old.overridden;
    if (now.overridden != now.source)
      mark.warning = "the submission has changed since this override was written; edit or remove it";
    record->second = now;
    if (!earlier.contains(problem)) continue;
    if (is_new) {
      results.changes.push_back({mark.contestant, mark.id, mark.problem, std::nullopt, now.mark, "new in the course"});
    } else if (old.mark != now.mark) {
      results.changes.push_back({mark.contestant, mark.id, mark.problem, old.mark, now.mark,
                                 why(old, now, earlier.at(problem), problems_.at(problem))});
    }
  }
}

void History::save() const {
  write_report(file_, [&](std::ostream& out) {
    Json problems = Json::array();
    for (const auto& [name, one] : problems_)
      problems.push_back(
          {{"name", name}, {"points", number_or_null(one.points)}, {"tests", one.tests}, {"rules", one.rules}});
    out << R"({"format":)" << kHistoryFormat << R"(,"problems":)" << problems.dump() << R"(,"marks":[)";
    const char* separator = "\n";
    for (const auto& [key, one] : marks_) {
      const auto& [contestant, id, problem] = key;
      const Json line{{"contestant", contestant},
                      {"id", id},
                      {"problem", problem},
                      {"mark", number_or_null(one.mark)},
                      {"raw", number_or_null(one.raw)},
                      {"penalty", one.penalty},
                      {"override", number_or_null(one.override_score)},
                      {"comment", one.comment},
                      {"verdict", one.verdict},
                      {"source", one.source},
                      {"overridden", one.overridden}};
      out << std::exchange(separator, ",\n") << line.dump();
    }
    out << "]}\n";
  });
}

}  // namespace gavel

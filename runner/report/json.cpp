#include "runner/report/json.hpp"

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <ostream>

#include "runner/base/unicode.hpp"
#include "runner/model/standings.hpp"
#include "runner/report/small_failures.hpp"

namespace gavel {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormat = 1;

double seconds(Seconds time) { return std::round(time.count() * 1e6) / 1e6; }

// A whole score is written without a fraction.
Json points(std::optional<double> score) {
  if (!score) return nullptr;
  return *score == std::floor(*score) && std::abs(*score) < 1e15 ? Json(static_cast<std::int64_t>(*score))
                                                                 : Json(*score);
}

Json to_json(const Timing& timing) {
  return {{"verdict", to_text(timing.verdict)}, {"cpu_s", seconds(timing.cpu)}, {"wall_s", seconds(timing.wall)}};
}

Json to_json(const TestResult& test) {
  Json json;
  json["name"] = valid_utf8(test.name);
  json["verdict"] = to_text(test.verdict);
  json["cpu_s"] = seconds(test.cpu);
  json["wall_s"] = seconds(test.wall);
  json["memory_kib"] = test.memory.kib();
  json["message"] = printable(test.message);
  json["cached"] = test.cached;
  if (test.score != 0) json["score"] = points(test.score);
  if (test.first_try) json["timings"] = {to_json(*test.first_try), to_json(Timing{test.verdict, test.cpu, test.wall})};
  return json;
}

Json to_json(const GroupResult& group) {
  return {{"name", valid_utf8(group.name)},
          {"verdict", to_text(group.verdict)},
          {"score", points(group.score)},
          {"max_score", points(group.max_score)}};
}

Json to_json(const ProblemSummary& problem) {
  Json json{{"name", valid_utf8(problem.name)},
            {"title", valid_utf8(problem.title)},
            {"time_limit_s", seconds(problem.time_limit)},
            {"memory_limit_mib", problem.memory_limit.mib()},
            {"max_score", points(problem.max_score)}};
  if (problem.lower_is_better) json["lower_is_better"] = true;
  return json;
}

Json to_json(const WorkerSummary& worker) {
  Json json{{"name", printable(worker.name)}, {"cpu", printable(worker.processor)}, {"sandbox", worker.sandbox}};
  json["toolchains"] = Json::object();
  for (const auto& [language, version] : worker.toolchains)
    json["toolchains"][printable(language)] = printable(version);
  return json;
}

Json to_json(const Unmatched& file) {
  return {{"path", valid_utf8(file.path)},
          {"reason", printable(file.reason)},
          {"contestant", valid_utf8(file.contestant)},
          {"id", valid_utf8(file.id)}};
}

Json to_json(const Missing& missing) {
  return {{"contestant", valid_utf8(missing.contestant)},
          {"id", valid_utf8(missing.id)},
          {"problem", valid_utf8(missing.problem)},
          {"reason", printable(missing.reason)}};
}

Json to_json(const Mark& mark) {
  Json json{{"contestant", valid_utf8(mark.contestant)},
            {"id", valid_utf8(mark.id)},
            {"problem", valid_utf8(mark.problem)},
            {"submission", mark.submission ? Json(*mark.submission) : Json()},
            {"raw", points(mark.raw)},
            {"penalty", points(mark.penalty)},
            {"override", points(mark.override_score)},
            {"mark", points(mark.value)}};
  if (mark.adjustment) json["adjustment"] = points(mark.adjustment);
  if (!mark.withheld.empty()) json["withheld"] = printable(mark.withheld);
  if (!mark.lateness.empty()) json["lateness"] = printable(mark.lateness);
  if (!mark.comment.empty()) json["comment"] = printable_lines(mark.comment);
  if (!mark.warning.empty()) json["warning"] = printable(mark.warning);
  return json;
}

Json to_json(const Concern& line) {
  constexpr std::array kKinds{"withheld", "warning", "unpassed", "not_graded", "absent"};
  Json subjects = Json::array();
  for (const auto& [name, id] : line.subjects) subjects.push_back({{"name", valid_utf8(name)}, {"id", valid_utf8(id)}});
  return {{"kind", kKinds.at(static_cast<std::size_t>(line.kind))},
          {"problem", valid_utf8(line.problem)},
          {"subjects", subjects},
          {"why", printable(line.why)},
          {"settle", printable(line.settle)}};
}

Json to_json(const MarkChange& change) {
  return {{"contestant", valid_utf8(change.contestant)},
          {"id", valid_utf8(change.id)},
          {"problem", valid_utf8(change.problem)},
          {"from", points(change.from)},
          {"to", points(change.to)},
          {"why", printable(change.why)}};
}

Json to_json(const SmallFailure& failure) {
  return {
      {"input", valid_utf8(failure.input)},   {"output", failure.output ? Json(valid_utf8(*failure.output)) : Json()},
      {"answer", valid_utf8(failure.answer)}, {"verdict", to_text(failure.verdict)},
      {"message", printable(failure.reason)}, {"text", describe(failure, "your program")}};
}

void add_mistakes_json(Json& top, const Results& results) {
  const std::vector<Standing> standings = rank_contestants(results);
  for (std::size_t problem = 0; problem < results.problems.size(); ++problem) {
    for (const CommonMistake& mistake : commonest_mistakes(standings, problem)) {
      Json& json = top["common_mistakes"].emplace_back(Json{{"problem", valid_utf8(results.problems[problem].name)}});
      for (const std::string& input : mistake.inputs) json["inputs"].push_back(valid_utf8(input));
      for (const std::size_t row : mistake.people)
        json["people"].push_back(
            {{"contestant", valid_utf8(standings[row].name)}, {"id", valid_utf8(standings[row].id)}});
    }
  }
}

Json copies_json(const Copies& copies, const Results& results) {
  Json json{{"problem", valid_utf8(results.submissions[copies.submissions[0]].submission.problem)},
            {"tokens", copies.tokens}};
  for (const std::size_t index : copies.submissions) {
    const Submission& one = results.submissions[index].submission;
    json["submissions"].push_back(
        {{"contestant", valid_utf8(one.contestant)}, {"id", valid_utf8(one.id)}, {"path", valid_utf8(one.path)}});
  }
  return json;
}

template <typename Item>
Json list(const std::vector<Item>& items) {
  Json array = Json::array();
  for (const Item& item : items) array.push_back(to_json(item));
  return array;
}

// All but its tests.
Json to_json(const SubmissionResult& result) {
  Json json{{"contestant", valid_utf8(result.submission.contestant)},
            {"id", valid_utf8(result.submission.id)},
            {"problem", valid_utf8(result.submission.problem)},
            {"path", valid_utf8(result.submission.path)},
            {"language", valid_utf8(result.language)},
            {"verdict", to_text(result.verdict)},
            {"score", points(result.score)},
            {"message", printable(result.message)}};
  if (!result.worker.empty()) json["worker"] = printable(result.worker);
  if (!result.hint.empty()) json["hint"] = printable(result.hint);
  if (result.cause && result.cause->basis == Cause::Basis::unfinished) {
    json["cause_unfinished"] = true;
  } else if (const std::optional<Cause>& cause = result.cause) {
    json["cause"] = {{"kind", printable(cause->kind)},
                     {"file", cause->line > 0 ? Json(valid_utf8(cause->file)) : Json()},
                     {"line", cause->line > 0 ? Json(cause->line) : Json()},
                     {"text", printable(cause->text)},
                     {"tested", cause->basis == Cause::Basis::tested}};
    if (const TestResult* test = deciding_test(result)) json["cause"]["test"] = valid_utf8(test->name);
  }
  if (result.small_failure) json["small_input"] = to_json(*result.small_failure);
  for (const std::string& note : result.submission.notes) json["notes"].push_back(printable(note));
  if (!result.compiler_log.empty()) json["compiler_log"] = printable_lines(result.compiler_log);
  if (!result.groups.empty()) json["groups"] = list(result.groups);
  return json;
}

// Writes the object with one more member, a list that has an item on each line. Items are converted one at a time, so a
// large grading never exists as JSON values all at once.
template <typename Item, typename Write>
void write_with_list(std::ostream& out, const Json& object, const char* key, const std::vector<Item>& items,
                     const char* line_start, Write write) {
  std::string start = object.dump();
  start.pop_back();
  out << start << ",\"" << key << "\":[";
  for (const Item& item : items) {
    out << (&item == items.data() ? "" : ",") << line_start;
    write(item);
  }
  out << "]}";
}

}  // namespace

void write_json_report(std::ostream& out, const Results& results) {
  Json top{{"format", kFormat},
           {"sandbox", results.sandbox},
           {"problems", list(results.problems)},
           {"unmatched", list(results.unmatched)},
           {"missing", list(results.missing)}};
  if (!results.workers.empty()) top["workers"] = list(results.workers);
  for (const Copies& copies : results.copies) top["copies"].push_back(copies_json(copies, results));
  add_mistakes_json(top, results);
  if (!results.marks.empty())
    top.update(
        {{"marks", list(results.marks)}, {"changes", list(results.changes)}, {"checklist", list(results.checklist)}});
  for (const std::string& warning : results.warnings) top["warnings"].push_back(printable(warning));
  write_with_list(out, top, "submissions", results.submissions, "\n ", [&](const SubmissionResult& result) {
    write_with_list(out, to_json(result), "tests", result.tests, "\n  ",
                    [&](const TestResult& test) { out << to_json(test).dump(); });
  });
  out << '\n';
}

}  // namespace gavel

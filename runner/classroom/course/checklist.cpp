#include "runner/classroom/course/checklist.hpp"

#include <algorithm>

#include "runner/base/text.hpp"
#include "runner/classroom/course/course_file.hpp"

namespace gavel {
namespace {

class Checklist {
 public:
  // Returns the line, which is new if it has just this subject.
  Concern& add(Concern line, Concern::Subject subject) {
    const auto [place, is_new] = places_.try_emplace({line.kind, line.problem, line.why, line.settle}, lines.size());
    if (is_new) lines.push_back(std::move(line));
    lines[place->second].subjects.push_back(std::move(subject));
    return lines[place->second];
  }

  std::vector<Concern> lines;

 private:
  std::map<std::tuple<Concern::Kind, std::string, std::string, std::string>, std::size_t> places_;
};

std::string override_for(const Mark& mark) {
  const std::string who =
      "name: " + yaml_word(mark.contestant) + (mark.id.empty() ? "" : ", id: " + yaml_word(mark.id));
  return "a line under 'overrides' in the course file, such as - {" + who + ", problem: " + yaml_word(mark.problem) +
         ", score: N}";
}

void add_marks(Checklist& list, const Results& results) {
  for (const Mark& mark : results.marks) {
    if (mark.value && (mark.submission || mark.override_score)) continue;
    Concern& line =
        list.add(mark.value ? Concern{Concern::Kind::absent, mark.problem, "", "Add a late hand-in to the submissions"}
                            : Concern{Concern::Kind::withheld, mark.problem, mark.withheld, mark.settle},
                 {mark.contestant, mark.id});
    if (line.subjects.size() == 1) line.settle += ", or write " + override_for(mark);
  }
}

void add_unpassed_tests(Checklist& list, const Results& results, const ProblemSummary& problem) {
  std::map<std::string, bool, decltype(&natural_less)> passed(natural_less);
  std::size_t count = 0;
  for (const SubmissionResult& result : results.submissions) {
    if (result.submission.problem != problem.name) continue;
    ++count;
    for (const TestResult& test : result.tests) {
      if (test.verdict != Verdict::JE) passed[test.name] |= test.verdict == Verdict::AC;
    }
  }
  for (const auto& [name, is_passed] : passed) {
    if (is_passed || count < 2) continue;
    list.add({Concern::Kind::unpassed, problem.name, problem.is_proven ? "the model solution passes" : "",
              problem.is_proven ? "See that the statement asks for this, or remove the test"
                                : "Check the answer; 'solution: FILE' has your own program check an answer file"},
             {name});
  }
}

}  // namespace

std::vector<Concern> make_checklist(const Results& results) {
  Checklist list;
  add_marks(list, results);
  for (const std::string& warning : results.warnings) list.lines.push_back({.why = warning});
  for (const ProblemSummary& problem : results.problems) add_unpassed_tests(list, results, problem);
  for (const Unmatched& file : results.unmatched) {
    list.add({Concern::Kind::not_graded, "", file.reason,
              file.may_be_work ? "Rename, convert or remove it"
                               : "If it is the work to grade, put it in the other files' place"},
             {file.path});
  }
  std::ranges::stable_sort(list.lines, {}, &Concern::kind);
  return std::move(list.lines);
}

}  // namespace gavel

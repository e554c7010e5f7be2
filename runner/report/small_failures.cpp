#include "runner/report/small_failures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/report/entry_view.hpp"
#include "runner/report/filters.hpp"

namespace gavel {
namespace {

constexpr std::size_t kShownMistakes = 3;
constexpr std::size_t kOtherInputs = 4;
constexpr std::size_t kBriefColumns = 70;

std::string_view without_line_end(std::string_view text) { return text.substr(0, text.find_last_not_of("\r\n") + 1); }

std::string on_one_line(std::string_view text) { return printable(replace_all(without_line_end(text), "\n", " ⏎ ")); }

bool is_brief(std::string_view text) {
  return !contains(without_line_end(text), "\n") && display_width(on_one_line(text)) <= kBriefColumns;
}

// A number needs no quotes.
std::string quoted_output(std::string_view text) {
  const std::string line = excerpt(on_one_line(text), kBriefColumns);
  return line.empty() ? "nothing" : parse_number(line) ? line : "`" + line + "`";
}

bool has_wrong_output(const SmallFailure& failure) { return failure.verdict == Verdict::WA && failure.output; }

// For a failure that no output shows.
std::string_view deed_of(const SmallFailure& failure) {
  switch (failure.verdict) {
    case Verdict::TLE:
      return "runs out of time";
    case Verdict::MLE:
      return "runs out of memory";
    case Verdict::OLE:
      return "prints too much";
    case Verdict::RTE:
      return "ends with an error";
    default:
      return "gives a wrong answer";
  }
}

// The reason, unless the two outputs say it all, and what a reader cannot see of the input.
std::string remarks_on(const SmallFailure& failure) {
  const bool is_plain = has_wrong_output(failure) && !failure.is_checked && is_brief(*failure.output) &&
                        is_brief(failure.answer) && split_words(*failure.output) != split_words(failure.answer);
  std::vector<std::string> remarks;
  if (!is_plain && !failure.reason.empty()) remarks.push_back(excerpt(failure.reason, 2 * kBriefColumns));
  if (failure.needs_no_line_end)
    remarks.emplace_back("it fails only if the input ends without a line end, as the tests do");
  if (contains(failure.input + "\n", " \n")) remarks.emplace_back("a line of this input ends with a space");
  if (failure.input.ends_with("\n\n")) remarks.emplace_back("this input ends with an empty line");
  return join(remarks, "; ");
}

std::string_view answer_label(const SmallFailure& failure) {
  return failure.is_checked ? "a right answer" : "the answer";
}

const SmallFailure* commonest_failure(const std::vector<const SmallFailure*>& failures) {
  std::map<std::pair<std::string, std::optional<std::string>>, std::size_t> counts;
  for (const SmallFailure* one : failures) ++counts[{one->input, one->output}];
  return std::ranges::max(failures, {}, [&](const SmallFailure* one) { return counts.at({one->input, one->output}); });
}

// What the program does on its small input: the output, or else the kind of crash.
std::string symptom_of(const SmallFailure& failure) {
  const std::string detail =
      has_wrong_output(failure) ? *failure.output : failure.reason.substr(0, failure.reason.find_first_of(":("));
  return fmt::format("{} {} {}", failure.input, to_text(failure.verdict), join(split_words(detail), " "));
}

// The rows of those who fail on the same inputs. To fail on each of several that the class fails on tells nothing of
// the mistake, so such programs must also have the same symptom.
std::vector<std::vector<std::size_t>> alike_rows(const std::map<std::size_t, const SubmissionResult*>& by_row) {
  constexpr std::size_t kSeveral = 3;
  std::set<std::string> all;
  for (const auto& [row, result] : by_row)
    all.insert(result->failed_small_inputs.begin(), result->failed_small_inputs.end());
  std::map<std::pair<std::vector<std::string>, std::string>, std::vector<std::size_t>> groups;
  for (const auto& [row, result] : by_row) {
    const std::vector<std::string>& inputs = result->failed_small_inputs;
    const bool fails_on_all = inputs.size() == all.size() && all.size() >= kSeveral;
    groups[{inputs, fails_on_all ? symptom_of(result->small_failure.value()) : ""}].push_back(row);
  }
  std::vector<std::vector<std::size_t>> rows;
  rows.reserve(groups.size());
  for (const auto& [key, people] : groups) rows.push_back(people);
  return rows;
}

View mistake_view(const CommonMistake& mistake, const Results& results, const std::vector<Standing>& standings,
                  std::size_t problem, std::size_t rank) {
  std::vector<std::size_t> cells;
  cells.reserve(mistake.people.size());
  for (const std::size_t row : mistake.people) cells.push_back(row * results.problems.size() + problem);
  View view = filter_view(fmt::format("mistake-{}-{}", problem, rank), on_one_line(mistake.example->input), cells);
  for (const std::size_t row : mistake.people) {
    view.add("members",
             person_view(standings[row]).set("anchor", entry_anchor(standings[row], results.problems[problem])));
  }
  std::vector<std::string> others = mistake.inputs;
  std::erase(others, mistake.example->input);
  view.flag("has_others", !others.empty());
  view.set("more", others.size() > kOtherInputs ? std::to_string(others.size() - kOtherInputs) : "");
  others.resize(std::min(others.size(), kOtherInputs));
  for (const std::string& input : others)
    view.add("others", View().set("other", excerpt(on_one_line(input), kBriefColumns)));
  const std::size_t alike = std::ranges::count_if(mistake.people, [&](std::size_t row) {
    const SmallFailure& own = standings[row].entries[problem].counted()->small_failure.value();
    return has_wrong_output(own) && own.input == mistake.example->input && own.output == mistake.example->output;
  });
  view.set("alike", alike < 2 ? "" : alike == cells.size() ? "All" : std::to_string(alike));
  return view.add("example", small_failure_view(*mistake.example, "one program"));
}

}  // namespace

std::string describe(const SmallFailure& failure, std::string_view subject) {
  const std::string input = on_one_line(failure.input);
  const std::string reason = remarks_on(failure);
  return fmt::format("On {} {} {}, and {} is {}{}.", input.empty() ? "an empty input" : "`" + input + "`", subject,
                     has_wrong_output(failure) ? "prints " + quoted_output(*failure.output) : deed_of(failure),
                     answer_label(failure), quoted_output(failure.answer), reason.empty() ? "" : " (" + reason + ")");
}

View small_failure_view(const SmallFailure& failure, std::string_view subject) {
  const bool prints = has_wrong_output(failure);
  View view;
  view.set("subject", subject).set("deed", deed_of(failure)).set("why", remarks_on(failure)).flag("prints", prints);
  view.set("input", without_line_end(failure.input)).set("output", prints ? without_line_end(*failure.output) : "");
  view.set("answer", without_line_end(failure.answer)).set("answer_label", answer_label(failure));
  return view.flag("brief",
                   is_brief(failure.input) && is_brief(failure.answer) && (!prints || is_brief(*failure.output)));
}

std::vector<CommonMistake> commonest_mistakes(const std::vector<Standing>& standings, std::size_t problem) {
  std::map<std::size_t, const SubmissionResult*> by_row;
  for (std::size_t row = 0; row < standings.size(); ++row) {
    const SubmissionResult* result = standings[row].entries[problem].counted();
    if (result != nullptr && !result->failed_small_inputs.empty()) by_row[row] = result;
  }
  std::vector<CommonMistake> mistakes;
  for (const std::vector<std::size_t>& people : alike_rows(by_row)) {
    if (people.size() < 2) continue;
    std::vector<const SmallFailure*> failures;
    failures.reserve(people.size());
    for (const std::size_t row : people) failures.push_back(&by_row.at(row)->small_failure.value());
    mistakes.push_back({people, by_row.at(people[0])->failed_small_inputs, commonest_failure(failures)});
  }
  std::ranges::stable_sort(mistakes, std::greater(), [](const CommonMistake& one) { return one.people.size(); });
  mistakes.resize(std::min(mistakes.size(), kShownMistakes));
  return mistakes;
}

void add_mistakes(View& view, const Results& results, const std::vector<Standing>& standings) {
  for (std::size_t problem = 0; problem < results.problems.size(); ++problem) {
    const std::vector<CommonMistake> mistakes = commonest_mistakes(standings, problem);
    if (mistakes.empty()) continue;
    View item;
    std::size_t rejected = 0;
    std::size_t shown = 0;
    for (const Standing& standing : standings) {
      const SubmissionResult* result = standing.entries[problem].counted();
      if (result == nullptr || !result->deciding_test || result->verdict == Verdict::AC ||
          result->verdict == Verdict::JE)
        continue;
      ++rejected;
      shown += result->small_failure ? 1 : 0;
    }
    item.set("problem", results.problems[problem].title).count("rejected", rejected).count("shown", shown);
    for (std::size_t rank = 0; rank < mistakes.size(); ++rank)
      item.add("mistakes", mistake_view(mistakes[rank], results, standings, problem, rank));
    view.flag("has_mistakes", true).add("mistaken", std::move(item));
  }
}

}  // namespace gavel

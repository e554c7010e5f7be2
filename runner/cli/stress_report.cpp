#include "runner/cli/stress_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "runner/base/unicode.hpp"
#include "runner/report/counterexample.hpp"

namespace gavel::cli {
namespace {

void write_texts(std::ostream& out, const Problem& problem, const StressFinding& finding, const Style& style) {
  const Attempt& failure = finding.shrunk.failure;
  const Verdict verdict = failure.result.verdict;
  out << '\n' << text_block("Input", failure.input, style);
  if (!finding.exchange.empty()) out << text_block("The exchange", finding.exchange, style);
  const bool is_long_wait = verdict == Verdict::TLE && Bytes{failure.input.size()} > kib(2);
  if (!runner_of(problem.task).is_interactive && !is_long_wait) out << text_block("Your output", failure.output, style);
  if (failure.answer && runner_of(problem.task).has_one_output() && !is_long_wait)
    out << text_block(problem.authoring.reference ? "The reference's output" : "The answer", *failure.answer, style);
  if (verdict == Verdict::RTE && !failure.outcome.errors.empty()) {
    out << text_block("Your stderr", failure.outcome.errors, style);
  }
}

std::string range_in(const Passed& passed, const std::string& name) {
  const auto range = std::ranges::find(passed.ranges.all(), name, &spec::Ranges::Range::name);
  if (range == passed.ranges.all().end()) return "";
  const std::string low = for_message(range->low);
  const std::string high = for_message(range->high);
  return low == high ? low : low + ".." + high;
}

// A column for each kind of input that there was.
void write_ranges(std::ostream& out, const StressResult& result, const Style& style) {
  std::vector<std::pair<std::string, const Passed*>> columns{{"Compared", &result.found.compared},
                                                             {"Only run", &result.found.only_run}};
  if (result.beyond) {
    columns.insert(columns.end(), {{"Compared, beyond the tests", &result.beyond->compared},
                                   {"Only run, beyond the tests", &result.beyond->only_run}});
  }
  std::erase_if(columns, [](const auto& column) { return column.second->count == 0; });
  if (columns.empty()) return;
  Table table(std::string(1 + columns.size(), 'l'));
  const auto add_row = [&](const std::string& name, const auto& cell_of) {
    std::vector<std::string> cells{printable(name)};
    for (const auto& [heading, passed] : columns)
      cells.push_back(name.empty() ? style.faint(heading) : cell_of(*passed));
    table.add(std::move(cells));
  };
  const auto count_of = [](const Passed& passed) { return std::to_string(passed.count); };
  add_row("", count_of);
  add_row("inputs", count_of);
  add_row("bytes", [](const Passed& passed) { return fmt::format("{}..{}", passed.shortest, passed.longest); });
  spec::Ranges all;
  for (const auto& [heading, passed] : columns) all.add(passed->ranges);
  for (const spec::Ranges::Range& range : all.all())
    add_row(range.name, [&](const Passed& passed) { return range_in(passed, range.name); });
  out << '\n' << table.render(2) << '\n';
}

void write_unreached(std::ostream& out, const UnreachedLines& unreached, std::uint64_t inputs, const Style& style) {
  constexpr std::size_t kMostLines = 12;
  if (unreached.lines.empty()) {
    out << "Every line of the submission was reached.\n";
    return;
  }
  out << (unreached.traced == inputs ? "No case"
                                     : fmt::format("None of the {} cases that were traced", unreached.traced))
      << " reached these lines:\n";
  for (const UnreachedLines::Line& line :
       std::span(unreached.lines).first(std::min(kMostLines, unreached.lines.size())))
    out << style.faint(fmt::format("  {}:{}: ", printable(line.file), line.number)) << excerpt(line.text, 80) << '\n';
  if (unreached.lines.size() > kMostLines) out << "  and " << unreached.lines.size() - kMostLines << " more\n";
}

void write_search(std::ostream& out, const StressResult& result, const Style& style) {
  const SearchResult& found = result.found;
  const SearchResult none;
  const SearchResult& beyond = result.beyond ? *result.beyond : none;
  const std::uint64_t cases = found.cases + beyond.cases;
  const std::uint64_t distinct =
      found.compared.count + found.only_run.count + beyond.compared.count + beyond.only_run.count;
  const Seconds time = found.time + beyond.time;
  if (const std::string reason = result.too_little(); !reason.empty()) {
    out << fmt::format("Too little was tried to mean anything: in {}, {}.\n", plural(cases, "case"), reason);
  } else {
    out << fmt::format("No failure in {} ({:.1f} s, {:.0f} a second).\n", plural(cases, "case"), time.count(),
                       static_cast<double>(cases) / time.count())
        << fmt::format("They had {}.\n", plural(distinct, "distinct input"));
  }
  write_ranges(out, result, style);
  if (const Slowest& slowest = found.slowest.time >= beyond.slowest.time ? found.slowest : beyond.slowest;
      !slowest.origin.empty()) {
    out << fmt::format("The slowest took {:.2f} s, of {} ({}).\n", slowest.time.count(),
                       to_text(result.problem->task.limits.time.value()), printable(slowest.origin));
  }
  if (found.refused.count > 0)
    out << plural(found.refused.count, "more input") << " could not be used, as not valid.\n";
  if (found.only_run.count > 0 && result.checks_outputs()) {
    out << fmt::format(
        "On {} the output was not checked, as the reference is too slow.\n"
        "A mistake that needs a large input takes a faster reference, or more --time-limit and --seconds.\n",
        plural(found.only_run.count, "input"));
  }
  if (result.unreached) write_unreached(out, *result.unreached, distinct, style);
}

}  // namespace

void write_finding(std::ostream& out, const StressResult& result, const StressFinding& finding, const Style& style) {
  const Problem& problem = *result.problem;
  const FailedCase& found = finding.found;
  const Shrunk& shrunk = finding.shrunk;
  const Attempt& failure = shrunk.failure;
  const Verdict verdict = failure.result.verdict;
  out << (result.given ? printable(result.given->input.name) + " fails.\n"
                       : fmt::format("Case {} failed after {:.1f} s ({}).\n", found.number, found.time.count(),
                                     found.recipe.generator == nullptr ? "a slow case, made slower"
                                                                       : printable(found.recipe.describe())));
  if (!shrunk.method.empty()) {
    const std::string progress = failure.input == found.attempt.input
                                     ? "Found nothing simpler"
                                     : fmt::format("Shrunk from {} to {}", to_text(Bytes{found.attempt.input.size()}),
                                                   to_text(Bytes{failure.input.size()}));
    out << fmt::format("{} in {:.1f} s, with {}{}.\n", progress, shrunk.time.count(), shrunk.method,
                       shrunk.out_of_time ? ", until --shrink-seconds ran out" : "");
  }
  write_texts(out, problem, finding, style);
  out << style.verdict(verdict) << ": " << printable(failure.result.message) << "\n\n";
  if (failure.result.bad_answer)
    out << "This finding is against the " << (problem.authoring.reference ? "reference" : "answer")
        << ", and not your program.\n";
  if (finding.cause) out << cause_block(*finding.cause, style, 0) << '\n';
  if (!failure.result.detail.empty()) out << failure.result.detail << "\n\n";
  if (const Slowest& slowest = result.found.slowest;
      verdict != Verdict::TLE && slowest.time > problem.task.limits.time.value() / 10) {
    out << fmt::format("The slowest case before it took {:.2f} s ({}).\n", slowest.time.count(),
                       printable(slowest.origin));
  }
  if (result.has_given_answer() && verdict == Verdict::WA && !judges_alone(problem.task))
    out << "For a smaller input, give a --reference to answer it.\n";
  if (shrunk.is_unguided) out << "For a smaller input, describe its form with --spec.\n";
  if (!is_guess(problem) || (result.given && failure.input == result.given->input.text)) return;
  if (!finding.departure.empty())
    out << "This input goes beyond the known tests: " << printable(finding.departure) << ".\n";
  out << "This finding rests on a guess at the input's form: see that the statement allows this input.\n";
}

void write_coverage(std::ostream& out, const StressResult& result, const Style& style) {
  if (result.given) {
    out << "No failure on " << printable(result.given->input.name) << ".\n";
  } else {
    write_search(out, result, style);
  }
  if (!result.checks_outputs()) out << "No output was checked, as there is no reference.\n";
  if (result.hidden_cause) {
    out << "\nBut it has undefined behaviour, and may fail on another judge. Add --sanitize to see the input.\n"
        << cause_block(*result.hidden_cause, style, 0);
  }
}

}  // namespace gavel::cli

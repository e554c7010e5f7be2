#include "runner/report/html.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>

#include "runner/base/text.hpp"
#include "runner/report/course_view.hpp"
#include "runner/report/entry_view.hpp"
#include "runner/report/evidence_view.hpp"
#include "runner/report/filters.hpp"
#include "runner/report/leftovers_view.hpp"
#include "runner/report/problem_view.hpp"
#include "runner/report/score_text.hpp"
#include "runner/report/small_failures.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostTitles = 4;
// A scoreboard stands beside the problems' cards unless it is too wide or too short for that.
constexpr std::size_t kMostColumnsBeside = 5;
constexpr std::size_t kFewestRowsBeside = 10;

std::string title_of(const Results& results) {
  if (results.problems.size() > kMostTitles) return plural(results.problems.size(), "problem");
  std::vector<std::string> titles(results.problems.size());
  std::ranges::transform(results.problems, titles.begin(), &ProblemSummary::title);
  return join(titles, " · ");
}

View row_view(const Standing& standing, const Results& results, double top) {
  View view = person_view(standing);
  view.set("rank", standing.rank ? std::to_string(*standing.rank) : "");
  view.flag("scored", standing.points > 0 || standing.low_count > 0);
  view.set("total", score_text(exact_total(standing, results), greatest_total(results)));
  view.set("exact_total", to_text(standing.points)).set("share", percent(standing.points, top));
  for (std::size_t column = 0; column < standing.entries.size(); ++column) {
    const ProblemSummary& problem = results.problems[column];
    view.add("cells", cell_view(standing.entries[column], problem, entry_anchor(standing, problem)));
  }
  return view;
}

void add_figures(View& view, const Results& results, const std::vector<Standing>& standings) {
  std::vector<double> totals;
  for (const Standing& standing : standings) {
    // Where lower is better, the 0 of someone who had nothing accepted is no total.
    const bool has_total = standing.low_count > 0 || !lower_totals_are_better(results);
    if (standing.is_complete() && has_total) totals.push_back(exact_total(standing, results));
  }
  std::ranges::sort(totals);
  const auto with = [&](Verdict verdict) -> std::size_t {
    return std::ranges::count(results.submissions, verdict, &SubmissionResult::verdict);
  };
  view.count("contestants", standings.size()).count("submitted", results.submissions.size());
  view.count("accepted", with(Verdict::AC));
  view.set("unjudged", with(Verdict::JE) > 0 && results.marks.empty() ? plural(with(Verdict::JE), "submission") : "");
  if (totals.empty()) return;
  const double median = (totals[totals.size() / 2] + totals[(totals.size() - 1) / 2]) / 2;
  view.set("median", score_text(median, greatest_total(results)));
}

View overview(const Results& results, const std::vector<Standing>& standings) {
  View view;
  const std::optional<double> greatest = greatest_total(results);
  view.flag("crowded", results.problems.size() > kMostColumnsBeside);
  view.set("title", title_of(results)).set("sandbox", join(results.sandbox, ", "));
  view.set("greatest", greatest ? score_text(*greatest) : "");
  view.set("ranking_note", ranking_note(results)).flag("meters", !lower_totals_are_better(results));
  view.flag("stacked", results.problems.size() > kMostColumnsBeside || standings.size() < kFewestRowsBeside);
  add_figures(view, results, standings);
  add_filters(view, standings);
  if (results.marks.empty()) add_leftovers(view, results, standings);
  add_course(view, results);
  add_mistakes(view, results, standings);
  for (std::size_t index = 0; index < results.problems.size(); ++index) {
    view.add("problems", problem_view(results, standings, index));
  }
  for (const Standing& standing : standings) {
    view.add("rows", row_view(standing, results, greatest.value_or(standings.front().points)));
  }
  return view;
}

}  // namespace

void write_scoreboard_page(std::ostream& out, const Results& results) {
  const std::vector<Standing> standings = rank_contestants(results);
  const std::optional<double> greatest = greatest_total(results);
  View view;
  view.set("title", title_of(results)).set("greatest", greatest ? score_text(*greatest) : "");
  view.set("ranking_note", ranking_note(results)).flag("meters", !lower_totals_are_better(results));
  for (const ProblemSummary& problem : results.problems) view.add("problems", View().set("problem", problem.title));
  view.flag("crowded", results.problems.size() > kMostColumnsBeside);
  std::map<std::string, int> bearers;
  for (const Standing& standing : standings) ++bearers[standing.name];
  for (const Standing& standing : standings) {
    View row = row_view(standing, results, greatest.value_or(standings.front().points));
    view.add("rows", row.flag("has_namesake", bearers[standing.name] > 1));
  }
  out << Template("head.html").render(frame_view("Scoreboard: " + title_of(results)))
      << Template("scoreboard.html").render(view);
}

void write_html_report(std::ostream& out, const Results& results) {
  const Templates templates;
  const std::vector<Standing> standings = rank_contestants(results);
  const View frame = frame_view("Results: " + title_of(results));
  out << templates.head.render(frame) << templates.overview.render(overview(results, standings));
  for (const Standing& standing : standings) {
    for (std::size_t column = 0; column < results.problems.size(); ++column) {
      const ProblemSummary& problem = results.problems[column];
      const std::string entry =
          templates.entry.render(entry_view(standing, standing.entries[column], problem, results, Reader::teacher));
      out << templates.stowed.render({{{"anchor", entry_anchor(standing, problem)}, {"entry", entry}}});
    }
  }
  out << templates.inputs.render(inputs_view(standings, Reader::teacher)) << templates.foot.render(frame);
}

}  // namespace gavel

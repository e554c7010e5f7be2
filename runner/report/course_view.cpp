#include "runner/report/course_view.hpp"

#include <algorithm>

#include "runner/base/text.hpp"
#include "runner/report/comments.hpp"
#include "runner/report/entry_view.hpp"

namespace gavel {
namespace {

// A link to the entry that the item is about.
template <typename Item>
View link_to(const Item& item, const Results& results) {
  const Standing person{item.contestant, item.id};
  const ProblemSummary& problem = *std::ranges::find(results.problems, item.problem, &ProblemSummary::name);
  return person_view(person).set("anchor", entry_anchor(person, problem)).set("problem", problem.title);
}

View concern_view(const Concern& line, const Results& results) {
  View view;
  view.set("of", line.problem).set("why", without_own_folders(line.why, results));
  view.set("settle", without_own_folders(line.settle, results));
  for (const auto& [name, id] : line.subjects) {
    if (line.kind == Concern::Kind::withheld || line.kind == Concern::Kind::absent) {
      view.add("persons", link_to(Missing{name, id, line.problem}, results));
    } else {
      view.add("things", View().set("thing", without_own_folders(name, results)));
    }
  }
  return view;
}

void add_checklist(View& view, const Results& results) {
  if (results.marks.empty()) return;
  std::map<Concern::Kind, View> parts;
  for (const Concern& line : results.checklist) parts[line.kind].add("lines", concern_view(line, results));
  for (auto& [kind, part] : parts) view.add("concerns", std::move(part.set("heading", heading_of(kind))));
  view.set("mark_count", plural(results.marks.size(), "mark"));
  view.count("withheld_count", withheld_marks(results));
}

}  // namespace

void add_course(View& view, const Results& results) {
  add_checklist(view, results);
  for (const MarkChange& change : results.changes)
    view.add("changes", link_to(change, results).set("change", change_text(change)).set("why", change.why));
  for (const Mark& mark : results.marks) {
    if (!mark.is_adjusted() && mark.lateness.empty() && mark.comment.empty()) continue;
    View row = link_to(mark, results);
    std::ranges::copy(mark_view(mark, Reader::teacher).texts, std::back_inserter(row.texts));
    view.add("marks", std::move(row));
  }
  for (const Copies& copies : results.copies) {
    View group = link_to(results.submissions[copies.submissions[0]].submission, results);
    for (const std::size_t index : copies.submissions)
      group.add("authors", link_to(results.submissions[index].submission, results));
    view.add("copies", group.set("tokens", plural(copies.tokens, "token")));
  }
  view.flag("has_changes", !results.changes.empty()).flag("has_marks", view.lists.contains("marks"));
  view.set("about_copies", results.copies.empty() ? "" : kAboutCopies);
}

}  // namespace gavel

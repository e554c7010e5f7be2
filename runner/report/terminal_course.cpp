#include "runner/report/terminal_course.hpp"

#include <ostream>
#include <utility>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/report/comments.hpp"

namespace gavel {
namespace {

template <typename Item>
std::string owner_cell(const Item& item) {
  return with_id(excerpt(item.contestant, 32), excerpt(item.id, 32));
}

}  // namespace

void write_copies(std::ostream& out, const Results& results, const Style& style) {
  if (results.copies.empty()) return;
  out << style.bold("Same program") << '\n' << style.paragraph(kAboutCopies, 2);
  for (const Copies& copies : results.copies) {
    std::vector<std::string> names;
    names.reserve(copies.submissions.size());
    for (const std::size_t index : copies.submissions)
      names.push_back(owner_cell(results.submissions[index].submission));
    out << style.paragraph(printable(results.submissions[copies.submissions[0]].submission.problem) + ", " +
                               plural(copies.tokens, "token") + ": " + join(names, ", "),
                           2);
  }
  out << '\n';
}

void write_adjusted_marks(std::ostream& out, const Results& results, const Style& style) {
  const auto cell = [](std::optional<double> points) { return points ? to_text(*points) : "-"; };
  Table table("llrrrr");
  table.add({style.faint("Contestant"), style.faint("Problem"), style.faint("Raw"), style.faint("Penalty"),
             style.faint("Override"), style.faint("Mark")});
  bool has_any = false;
  for (const Mark& mark : results.marks) {
    if (!mark.is_adjusted() && mark.lateness.empty() && mark.comment.empty()) continue;
    has_any = true;
    table.add(
        {owner_cell(mark), printable(mark.problem), cell(mark.raw), mark.penalty != 0 ? to_text(mark.penalty) : "-",
         override_text(mark).empty() ? "-" : override_text(mark), style.bold(cell(mark.value))},
        style.paragraph(printable(join(steps_of(mark), "; ")), 6) + style.paragraph(printable(mark.comment), 6));
  }
  if (has_any) out << style.bold("Adjusted marks") << '\n' << table.render(2) << '\n';
}

void write_changes(std::ostream& out, const Results& results, const Style& style) {
  Table table("lll");
  for (const MarkChange& change : results.changes)
    table.add({owner_cell(change), printable(change.problem), change_text(change)},
              style.paragraph(printable(change.why), 6));
  if (!results.changes.empty()) out << '\n' << style.bold("Changed since the last grading") << '\n' << table.render(2);
}

void write_checklist(std::ostream& out, const Results& results, const Style& style) {
  if (results.marks.empty()) return;
  out << '\n'
      << style.bold("Before you upload") << "  " << plural(results.marks.size(), "mark") << ", "
      << withheld_marks(results) << " withheld\n";
  if (results.checklist.empty()) out << "  Nothing needs your attention.\n";
  std::optional<Concern::Kind> last;
  for (const Concern& line : results.checklist) {
    if (std::exchange(last, line.kind) != line.kind) out << "  " << style.bold(heading_of(line.kind)) << '\n';
    std::vector<std::string> names;
    names.reserve(line.subjects.size());
    for (const auto& [name, id] : line.subjects) names.push_back(with_id(name, id));
    std::vector<std::string> parts{line.problem, join(names, ", "), line.why};
    std::erase(parts, "");
    out << style.paragraph(printable(join(parts, ": ")), 4) << style.paragraph(printable(line.settle), 8);
  }
}

}  // namespace gavel

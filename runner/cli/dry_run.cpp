#include "runner/cli/dry_run.hpp"

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "runner/base/output_file.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/report/style.hpp"

namespace gavel::cli {
namespace {

constexpr std::size_t kIndent = 4;

struct Line {
  std::string problem;
  std::string path;  // empty for a missing submission
  std::string remark;
};

void write_text(std::ostream& out, const DryRun& found, const Style& style) {
  std::map<std::pair<std::string, std::string>, std::vector<Line>> people;
  for (const Submission& one : found.intake.submissions)
    people[{one.contestant, one.id}].push_back({one.problem, one.path, join(one.notes, "; ")});
  for (const Missing& one : found.intake.missing)
    people[{one.contestant, one.id}].push_back({one.problem, "", one.reason});

  Table table("llll");
  table.add({style.bold("contestant"), style.bold("id"), style.bold("problem"), style.bold("file")});
  for (auto& [person, lines] : people) {
    std::ranges::sort(lines, natural_less, &Line::problem);
    for (const Line& line : lines) {
      table.add({printable(person.first), printable(person.second), printable(line.problem),
                 line.path.empty() ? style.verdict(Verdict::WA, "missing") : printable(line.path)},
                line.remark.empty() ? "" : style.paragraph(printable(line.remark), kIndent));
    }
  }
  if (!people.empty()) out << table.render() << '\n';

  if (!found.intake.unmatched.empty()) out << style.bold("Unmatched files, which are not graded") << '\n';
  for (const Unmatched& file : found.intake.unmatched)
    out << "  " << printable(file.path) << '\n' << style.paragraph(printable(file.reason), kIndent);
  if (!found.intake.unmatched.empty()) out << '\n';

  if (!found.layouts.empty()) out << "Layout: " << join({found.layouts.begin(), found.layouts.end()}, ", ") << '\n';
  if (found.junk > 0) out << "Left out: " << plural(found.junk, "item") << " such as __MACOSX or .git\n";
  out << plural(people.size(), "contestant") << ", " << plural(found.intake.submissions.size(), "submission") << ", "
      << found.intake.missing.size() << " missing, " << plural(found.intake.unmatched.size(), "unmatched file")
      << ". Nothing was graded.\n";
}

void write_json(std::ostream& out, const DryRun& found) {
  using Json = nlohmann::ordered_json;
  Json top{{"format", 1}, {"dry_run", true}, {"layouts", found.layouts}};
  for (const char* list : {"submissions", "missing", "unmatched"}) top[list] = Json::array();
  const auto add = [&](const char* list, const auto& item) -> Json& {
    return top[list].emplace_back(Json{{"contestant", valid_utf8(item.contestant)}, {"id", valid_utf8(item.id)}});
  };
  for (const Submission& one : found.intake.submissions) {
    add("submissions", one)
        .update({{"problem", valid_utf8(one.problem)}, {"path", valid_utf8(one.path)}, {"notes", one.notes}});
  }
  for (const Missing& one : found.intake.missing)
    add("missing", one).update({{"problem", valid_utf8(one.problem)}, {"reason", printable(one.reason)}});
  for (const Unmatched& one : found.intake.unmatched)
    add("unmatched", one).update({{"path", valid_utf8(one.path)}, {"reason", printable(one.reason)}});
  out << top.dump(1, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace

void write_dry_run(const DryRun& found, const fs::path& json) {
  if (json != "-") write_text(std::cout, found, Style::of(STDOUT_FILENO));
  std::cout.flush();
  if (!json.empty()) write_report(json, [&](std::ostream& out) { write_json(out, found); });
}

}  // namespace gavel::cli

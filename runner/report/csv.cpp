#include "runner/report/csv.hpp"

#include <algorithm>
#include <ostream>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/report/standings.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestCell = 30000;  // Excel's limit is 32,767
constexpr std::string_view kBetweenNotes = " | ";

bool starts_formula(std::string_view text) {
  constexpr std::array<std::string_view, 8> kStarts{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  text.remove_prefix(std::min(text.find_first_not_of(" \""), text.size()));
  return std::ranges::any_of(kStarts, [&](std::string_view start) { return text.starts_with(start); });
}

// An apostrophe makes a spreadsheet take what follows as text. Where the decimal mark is a comma, Excel starts a new
// cell at each semicolon, so those places need it too.
std::string text_cell(std::string_view bytes) {
  std::vector<std::string> parts = split(excerpt(bytes, kLongestCell), ';');
  for (std::string& part : parts) {
    if (starts_formula(part)) part.insert(0, "'");
  }
  const std::string text = join(parts, ";");
  return text.find_first_of(",;\"") == text.npos ? text : "\"" + replace_all(text, "\"", "\"\"") + "\"";
}

// An empty cell would be taken for a zero.
std::string score_cell(std::optional<double> score) { return score ? to_text(*score) : "JE"; }

std::string describe(const Unmatched& file) { return "not graded: " + file.path + ": " + file.reason; }

std::string notes_of(const Standing& standing, const Results& results) {
  std::vector<std::string> notes;
  for (std::size_t index = 0; index < standing.entries.size(); ++index) {
    const Entry& entry = standing.entries[index];
    const auto note = [&](const std::string& text) {
      if (!text.empty()) notes.push_back(results.problems[index].name + ": " + text);
    };
    const SubmissionResult* result = entry.counted();
    if (result == nullptr) {
      note(describe(entry.missing != nullptr ? *entry.missing : Missing{}));
      continue;
    }
    if (result->verdict != Verdict::AC) note(std::string(to_text(result->verdict)) + ", " + result->message);
    if (result->cause) note(cause_label(*result) + ": " + describe(*result->cause));
    note(result->hint);
    for (const std::string& text : result->submission.notes) note(text);
    if (entry.submissions.size() > 1) note("the best of " + plural(entry.submissions.size(), "submission"));
  }
  for (const Unmatched* file : standing.unmatched) notes.push_back(describe(*file));
  return join(notes, kBetweenNotes);
}

}  // namespace

void write_csv_report(std::ostream& out, const Results& results) {
  std::vector<Standing> standings = rank_contestants(results);
  std::ranges::sort(standings, by_name);
  // Rows of their own would be imported as contestants, so these share one cell of a further column.
  std::vector<std::string> strays;
  for (const Unmatched& file : results.unmatched) {
    if (file.contestant.empty()) strays.push_back(describe(file));
  }

  // Without the mark, Excel reads the file in the system's code page.
  out << kByteOrderMark << "contestant,id,";
  for (const ProblemSummary& problem : results.problems) out << text_cell(problem.name) << ',';
  out << "total,rank,notes" << (strays.empty() ? "" : ",files of no contestant") << "\r\n";
  for (const Standing& standing : standings) {
    out << text_cell(standing.name) << ',' << text_cell(standing.id) << ',';
    for (const Entry& entry : standing.entries) out << score_cell(entry.score()) << ',';
    out << score_cell(standing.is_complete() ? std::optional(standing.points) : std::nullopt) << ','
        << (standing.rank ? std::to_string(*standing.rank) : "") << ',' << text_cell(notes_of(standing, results));
    if (!strays.empty()) out << ',' << (&standing == standings.data() ? text_cell(join(strays, kBetweenNotes)) : "");
    out << "\r\n";
  }
}

}  // namespace gavel

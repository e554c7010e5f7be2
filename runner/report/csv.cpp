#include "runner/report/csv.hpp"

#include <algorithm>
#include <ostream>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/model/standings.hpp"
#include "runner/report/comments.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestCell = 30000;  // Excel's limit is 32,767
constexpr std::string_view kBetweenNotes = " | ";

bool starts_formula(std::string_view text) {
  constexpr std::array<std::string_view, 8> kStarts{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  text.remove_prefix(std::min(text.find_first_not_of(" \""), text.size()));
  return std::ranges::any_of(kStarts, [&](std::string_view start) { return text.starts_with(start); });
}

std::string text_cell(std::string_view bytes) {
  const std::string text = as_text_cell(bytes);
  return text.find_first_of(",;\"") == text.npos ? text : "\"" + replace_all(text, "\"", "\"\"") + "\"";
}

// An empty cell would be taken for a zero.
std::string score_cell(std::optional<double> score, bool has_run = true) {
  return score ? to_text(*score) : has_run ? "JE" : "?";
}

bool is_unjudged(const Entry& entry) { return entry.counted() != nullptr && !entry.counted()->score && !entry.score(); }

void write_parts(std::ostream& out, const Entry& entry) {
  if (entry.mark == nullptr) return;
  out << ',' << score_cell(entry.mark->raw, entry.counted() != nullptr) << ',' << to_text(entry.mark->penalty) << ','
      << (entry.mark->adjustment ? text_cell(override_text(*entry.mark)) : override_text(*entry.mark));
}

std::string describe(const Unmatched& file) { return "not graded: " + file.path + ": " + file.reason; }

std::string notes_of(const Standing& standing, const Results& results) {
  std::vector<std::string> notes;
  for (std::size_t index = 0; index < standing.entries.size(); ++index) {
    const Entry& entry = standing.entries[index];
    const auto note = [&](const std::string& text) {
      if (!text.empty()) notes.push_back(results.problems[index].name + ": " + text);
    };
    if (entry.mark != nullptr) {
      for (const std::string& text : {join(steps_of(*entry.mark), "; "), entry.mark->comment, entry.mark->warning})
        note(text);
    }
    const SubmissionResult* result = entry.counted();
    if (result == nullptr) {
      note(describe(entry.missing != nullptr ? *entry.missing : Missing{}));
      continue;
    }
    if (result->verdict != Verdict::AC) note(std::string(to_text(result->verdict)) + ", " + result->message);
    if (result->cause) note(cause_label(*result) + ": " + describe(*result->cause));
    note(result->hint);
    for (const std::string& text : result->submission.notes) note(text);
    if (entry.submissions.size() > 1 && entry.mark == nullptr)
      note("the best of " + plural(entry.submissions.size(), "submission"));
  }
  for (const Unmatched* file : standing.unmatched) notes.push_back(describe(*file));
  return join(notes, kBetweenNotes);
}

}  // namespace

// An apostrophe makes a spreadsheet take what follows as text. Where the decimal mark is a comma, Excel starts a new
// cell at each semicolon, so those places need it too.
std::string as_text_cell(std::string_view bytes) {
  std::vector<std::string> parts = split(excerpt(bytes, kLongestCell), ';');
  for (std::string& part : parts) {
    if (starts_formula(part)) part.insert(0, "'");
  }
  return join(parts, ";");
}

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
  out << "total,rank,notes";
  for (const ProblemSummary& problem : results.marks.empty() ? std::vector<ProblemSummary>() : results.problems) {
    for (const char* part : {" raw", " penalty", " override"}) out << ',' << text_cell(problem.name + part);
  }
  out << (strays.empty() ? "" : ",files of no contestant") << "\r\n";
  for (const Standing& standing : standings) {
    out << text_cell(standing.name) << ',' << text_cell(standing.id) << ',';
    for (const Entry& entry : standing.entries) out << score_cell(entry.score(), is_unjudged(entry)) << ',';
    out << score_cell(standing.is_complete() ? std::optional(standing.points) : std::nullopt,
                      std::ranges::any_of(standing.entries, is_unjudged))
        << ',' << (standing.rank ? std::to_string(*standing.rank) : "") << ','
        << text_cell(notes_of(standing, results));
    for (const Entry& entry : standing.entries) write_parts(out, entry);
    if (!strays.empty()) out << ',' << (&standing == standings.data() ? text_cell(join(strays, kBetweenNotes)) : "");
    out << "\r\n";
  }
}

}  // namespace gavel

#include "runner/report/feedback.hpp"

#include <algorithm>
#include <ostream>
#include <set>

#include "runner/base/descriptors.hpp"
#include "runner/base/log.hpp"
#include "runner/base/output_file.hpp"
#include "runner/base/unicode.hpp"
#include "runner/report/earlier.hpp"
#include "runner/report/entry_view.hpp"
#include "runner/report/evidence_view.hpp"
#include "runner/report/file_names.hpp"
#include "runner/report/leftovers_view.hpp"
#include "runner/report/score_text.hpp"

namespace gavel {
namespace {

View page_view(const Templates& templates, const Standing& standing, const Results& results) {
  View view = person_view(standing);
  const std::optional<double> greatest = greatest_total(results);
  view.set("total", score_text(exact_total(standing, results), greatest)).flag("complete", standing.is_complete());
  view.set("greatest", greatest ? score_text(*greatest) : "").flag("has_unmatched", !standing.unmatched.empty());
  for (std::size_t index = 0; index < results.problems.size(); ++index) {
    const View entry =
        entry_view(standing, standing.entries[index], results.problems[index], results, Reader::contestant);
    View cell = cell_view(standing.entries[index], results.problems[index], "problem-" + std::to_string(index + 1));
    view.add("entries", cell.set("problem", results.problems[index].title).set("entry", templates.entry.render(entry)));
  }
  add_ungraded_files(view, standing, results);
  return view;
}

// The name and the id of the page's student.
std::string page_heading(const fs::path& page) {
  const std::string text = read_whole(open_file(page).get());
  const std::size_t start = std::min(text.find("<h1>"), text.size());
  return text.substr(start, text.find("</h1>", start) - start);
}

// A page of a current student under another name is the teacher's copy. If most pages are of other people, this grading
// is of a few latecomers or of another class.
void remove_leavers(const fs::path& folder, const std::vector<std::string>& names, std::size_t rewritten) {
  const std::set<std::string> current(names.begin(), names.end());
  std::vector<fs::path> others = list_folder(folder);
  std::erase_if(others, [&](const fs::path& file) {
    return file.extension() != ".html" || current.contains(file.filename()) || !is_file(file) ||
           !is_feedback_page(file);
  });
  if (others.empty()) return;
  std::set<std::string> people;
  for (const std::string& name : names) {
    if (is_file(folder / name)) people.insert(page_heading(folder / name));
  }
  std::erase_if(others, [&](const fs::path& file) { return people.contains(page_heading(file)); });
  if (others.size() > rewritten) {
    log_warning(folder.string() + ": still holds " + plural(others.size(), "page") +
                " of people who are not in this grading");
    return;
  }
  for (const fs::path& file : others) {
    fs::remove(file);
    log_note(file.string() + ": removed, since its student is not in this grading");
  }
}

}  // namespace

void FeedbackPages::write(std::ostream& out, const Standing& standing) const {
  const View frame = frame_view("Feedback: " + printable(standing.name));
  out << templates_.head.render(frame) << templates_.feedback.render(page_view(templates_, standing, results_))
      << templates_.inputs.render(inputs_view({&standing, 1}, Reader::contestant)) << templates_.foot.render(frame);
}

void write_feedback(const fs::path& folder, const Results& results, const std::vector<std::string>& taken) {
  const FeedbackPages pages(results);
  const std::vector<Standing> standings = rank_contestants(results);
  const std::vector<std::string> names = file_names(standings, ".html", taken);
  const std::size_t rewritten = std::ranges::count_if(names, [&](auto& name) { return is_file(folder / name); });
  write_reports_into(folder, names, "feedback", is_feedback_page,
                     [&](std::ostream& out, std::size_t index) { pages.write(out, standings[index]); });
  remove_leavers(folder, names, rewritten);
}

}  // namespace gavel

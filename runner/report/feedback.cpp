#include "runner/report/feedback.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <ostream>

#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/report/entry_view.hpp"
#include "runner/report/evidence_view.hpp"
#include "runner/report/leftovers_view.hpp"
#include "runner/report/output_file.hpp"
#include "runner/report/score_text.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestStem = 120;
constexpr std::size_t kHashDigits = 12;

// Windows gives these names to devices.
bool is_reserved(const std::string& stem) {
  const std::string name = to_lower(stem);
  if (name.size() == 4 && is_digit(name[3])) return name.starts_with("com") || name.starts_with("lpt");
  return name == "con" || name == "prn" || name == "aux" || name == "nul";
}

// Letters of any script and digits stay. Whatever lies between them becomes one hyphen.
std::string stem_of(const Standing& standing) {
  std::string stem;
  for (const char c : printable(with_id(standing.name, standing.id))) {
    if (stem.size() >= kLongestStem && (c & 0xC0) != 0x80) break;
    if ((c & 0x80) != 0 || c == '_' || is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z')) {
      stem += c;
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() || is_reserved(stem) ? "_" + stem : stem;
}

// The pages get copied to systems that ignore letter case and how accents are encoded.
std::string folded(const std::string& name) {
  const std::string text = valid_utf8(name);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return result ? reinterpret_cast<const char*>(result.get()) : text;
}

// Names that clash get a hash, and not a number: a later grading must never give one's file name to the other.
std::vector<std::string> page_names(const std::vector<Standing>& standings, const std::vector<std::string>& taken) {
  std::map<std::string, int> uses;
  for (const std::string& name : taken) ++uses[folded(name)];
  for (const Standing& standing : standings) ++uses[folded(stem_of(standing) + ".html")];
  std::vector<std::string> names;
  for (const Standing& standing : standings) {
    std::string stem = stem_of(standing);
    if (uses[folded(stem + ".html")] > 1) {
      stem += "." + Fingerprint().add(standing.name).add(standing.id).finish().substr(0, kHashDigits);
    }
    names.push_back(stem + ".html");
  }
  return names;
}

View page_view(const Templates& templates, const Standing& standing, const Results& results) {
  View view = person_view(standing);
  const std::optional<double> greatest = greatest_total(results);
  view.set("total", score_text(exact_total(standing, results), greatest)).flag("complete", standing.is_complete());
  view.set("greatest", greatest ? score_text(*greatest) : "").flag("has_unmatched", !standing.unmatched.empty());
  for (std::size_t index = 0; index < results.problems.size(); ++index) {
    const View entry = entry_view(standing, standing.entries[index], results.problems[index], Reader::contestant);
    View cell = cell_view(standing.entries[index], results.problems[index], "problem-" + std::to_string(index + 1));
    view.add("entries", cell.set("problem", results.problems[index].title).set("entry", templates.entry.render(entry)));
  }
  add_ungraded_files(view, standing);
  return view;
}

}  // namespace

void write_feedback(const fs::path& folder, const Results& results, const std::vector<std::string>& taken) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw JudgeError(folder.string() + ": cannot make the folder: " + error.message());
  const Templates templates;
  const std::vector<Standing> standings = rank_contestants(results);
  const std::vector<std::string> names = page_names(standings, taken);
  for (std::size_t index = 0; index < standings.size(); ++index) {
    const View frame = frame_view("Feedback: " + printable(standings[index].name));
    write_report(folder / names[index], [&](std::ostream& out) {
      out << templates.head.render(frame) << templates.feedback.render(page_view(templates, standings[index], results))
          << templates.inputs.render(inputs_view({&standings[index], 1}, Reader::contestant))
          << templates.foot.render(frame);
    });
  }
}

}  // namespace gavel

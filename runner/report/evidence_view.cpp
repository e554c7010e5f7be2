#include "runner/report/evidence_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

View pane_view(std::string_view label, const Excerpt& excerpt) {
  View view;
  view.set("label", label).set("kind", to_lower(label)).set("size", to_text(Bytes{excerpt.file_size}));
  view.set("numbers", line_numbers(excerpt.first_line, excerpt.before + excerpt.mark + excerpt.after));
  view.flag("is_case", excerpt.marks_lines);
  view.set("before", excerpt.before).set("mark", excerpt.mark).set("after", excerpt.after);
  return view.flag("marked", excerpt.marked).flag("continues", excerpt.continues).flag("empty", excerpt.file_size == 0);
}

// As JavaScript counts.
std::string utf16_length(std::string_view text) {
  const auto starts = std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
  return std::to_string(starts + std::ranges::count_if(text, [](char c) { return (c & 0xF8) == 0xF0; }));
}

View picture_view(const Picture& picture, const Excerpt& output) {
  View view;
  view.set("type", picture.media_type).set("data", base64(picture.bytes)).flag("has_steps", !picture.steps.empty());
  const bool may_move = contains(picture.bytes, "<animate") || contains(picture.bytes, "@keyframes");
  view.flag("moves", may_move && picture.steps.empty());
  const std::string shown = output.before + output.mark + output.after;
  for (const ReplayStep& step : picture.steps) {
    View item;
    item.set("time", fmt::format("{}", step.time)).set("step", step.label);
    item.set("start", step.place ? utf16_length(std::string_view(shown).substr(0, step.place->start)) : "");
    view.add("steps",
             item.set("end", step.place ? utf16_length(std::string_view(shown).substr(0, step.place->end)) : ""));
  }
  return view;
}

// "It fails case 16 of 20, on lines 61 to 64 of the input."
std::string case_in_words(const FailingCase& failing) {
  std::string text = failing.guess.empty() ? "It fails " : "It seems to fail ";
  text += failing.number == 0 ? "the case" : fmt::format("case {}", failing.number);
  if (failing.number > 0 && failing.count > 0) text += fmt::format(" of {}", failing.count);
  text += failing.first_line == failing.last_line
              ? fmt::format(", on line {}", failing.first_line)
              : fmt::format(", on lines {} to {}", failing.first_line, failing.last_line);
  return text + " of the input" + (failing.guess.empty() ? "" : ", as " + failing.guess) + ".";
}

// No anchor of an entry has a colon.
std::string id_of(const WholeInput& input) { return input.bytes ? "input:" + input.id : ""; }

}  // namespace

std::string line_numbers(std::uint64_t first, std::string_view text) {
  std::string numbers = std::to_string(first);
  for (const char c : text) {
    if (c == '\n') numbers += "\n" + std::to_string(++first);
  }
  return numbers;
}

View evidence_view(const TestResult& test, Reader reader) {
  const Evidence& evidence = *test.evidence;
  View view;
  view.set("test", test.name).set("detail", evidence.detail).set("errors", evidence.errors);
  view.set("exchange", evidence.exchange);
  view.set("picture_fault", reader == Reader::teacher ? evidence.picture_fault : "");
  view.flag("illustrated", !evidence.pictures.empty() || !evidence.detail.empty());
  // A case of a suite has neither.
  view.flag("has_data", evidence.input.file_size > 0 || evidence.output);
  if (evidence.input.file_size > 0 || evidence.output) view.add("panes", pane_view("Input", evidence.input));
  if (evidence.output) view.add("panes", pane_view("Output", *evidence.output));
  if (evidence.answer) view.add("panes", pane_view("Answer", *evidence.answer));
  for (const Picture& picture : evidence.pictures)
    view.add("pictures", picture_view(picture, evidence.output.value_or(Excerpt())));
  view.set("failing_case", evidence.failing_case ? case_in_words(*evidence.failing_case) : "");
  view.set("location_fault", reader == Reader::teacher ? evidence.location_fault : "");
  if (const auto& whole = test.whole_input) {
    const std::string file = whole->path.substr(whole->path.rfind('/') + 1);
    view.add("whole", View()
                          .set("path", reader == Reader::teacher && !whole->path.starts_with('/') ? whole->path : file)
                          .set("file", file)
                          .set("input", id_of(*whole)));
  }
  return view;
}

View inputs_view(std::span<const Standing> standings, Reader reader) {
  View view;
  std::set<std::string> ids;
  const auto add = [&](const TestResult& test) {
    if (!test.whole_input || !test.whole_input->bytes || !may_see(test, reader)) return;
    if (ids.insert(test.whole_input->id).second)
      view.add("inputs", View().set("id", id_of(*test.whole_input)).set("data", base64(*test.whole_input->bytes)));
  };
  for (const Standing& standing : standings) {
    for (const Entry& entry : standing.entries) {
      for (const SubmissionResult* result : entry.submissions) std::ranges::for_each(result->tests, add);
    }
  }
  return view;
}

}  // namespace gavel

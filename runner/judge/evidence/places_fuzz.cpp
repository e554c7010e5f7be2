// The data is a checker's file of places, a NUL, and the text that they point into.

#include "runner/judge/evidence/places.hpp"

#include <cassert>

#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/judge/evidence/cases.hpp"
#include "runner/judge/evidence/passage.hpp"

namespace gavel {
namespace {

void check_places(const std::vector<FileStretch>& places, std::string_view text) {
  if (places.empty()) return;
  const Passage passage(text, places.back(), places.front().first.line);
  const std::optional<Excerpt> excerpt = passage.excerpt();
  if (!excerpt) return;
  const std::string shown = excerpt->before + excerpt->mark + excerpt->after;
  assert(printable_lines(shown) == shown);
  for (const FileStretch& place : places) {
    assert(place.first.line > 0 && place.first <= place.last);
    const ExcerptRange range = passage.range_of(place).value_or(ExcerptRange{});
    assert(range.start <= range.end && range.end <= shown.size());
    assert(is_utf8(shown.substr(range.start, range.end - range.start)));
  }
}

std::vector<FileStretch> places_in(std::string_view file) {
  std::vector<FileStretch> places;
  try {
    if (file.find("put") != file.npos) {
      const Location location = parse_location(file);
      for (const auto& place : {location.input, location.answer, location.output}) {
        if (place) places.push_back(*place);
      }
    } else {
      for (const ListedStep& step : parse_steps(file)) {
        if (step.place) places.push_back(*step.place);
      }
    }
  } catch (const InputError& error) {
    assert(std::string_view(error.what()).starts_with("line "));
  }
  return places;
}

}  // namespace
}  // namespace gavel

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view all(data, size);
  const std::string_view file = all.substr(0, all.find('\0'));
  const std::string_view text = all.substr(std::min(file.size() + 1, size));
  gavel::check_places(gavel::places_in(file), text);
  const std::vector<gavel::InputCase> cases(gavel::case_named_in(file) % 8, {1, 1, 2});
  const std::vector<gavel::FileStretch> answers = gavel::match_answers(cases, text).lines;
  assert(answers.empty() || answers.size() == cases.size());
  gavel::check_places(answers, text);
  return 0;
}

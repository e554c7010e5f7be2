#include <algorithm>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/explain/mend.hpp"
#include "runner/explain/steps.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostFormats = 3;

SourcePlace place_of(const Inquiry& inquiry, const Edit& edit) {
  return place_at(edit.file, inquiry.sources[edit.file], edit.offset);
}

Mend without_windows_sizes(const Inquiry& inquiry) {
  Mend mend;
  for (std::size_t file = 0; file < inquiry.code.size(); ++file) {
    const std::string& text = inquiry.code[file].text;
    for (std::size_t at = text.find("%I64"); at != text.npos; at = text.find("%I64", at + 1))
      mend.push_back({file, at, 4, "%ll"});
  }
  return mend;
}

// The offsets of the characters that a format of scanf must find in the input before its last conversion.
std::vector<std::size_t> required_characters(std::string_view format) {
  std::vector<std::size_t> required;
  format = format.substr(0, format.rfind('%') == format.npos ? 0 : format.rfind('%'));
  for (std::size_t at = 1; at < format.size(); ++at) {
    if (format[at] == '%') {
      at = std::min(format.find_first_not_of("0123456789*hlLzjtI", at + 1), format.size());
      if (at < format.size() && format[at] == '[') at = std::min(format.find(']', at + 2), format.size());
    } else if (format[at] == '\\') {
      ++at;
    } else if (!is_space(format[at])) {
      required.push_back(at);
    }
  }
  return required;
}

// scanf("%d,%d", &a, &b) leaves b as it was, unless the input has a comma.
Mend without_absent_characters(const Inquiry& inquiry) {
  const std::string input = read_start(inquiry.test.input.get(), mib(8));
  Mend mend;
  for (std::size_t file = 0; file < inquiry.code.size(); ++file) {
    const std::vector<Token> tokens = inquiry.code[file].tokens();
    for (Tokens rest = tokens; rest.size() > 2; rest = rest.subspan(1)) {
      if (!begins_with(rest, {"scanf", "("}) || rest[2].kind != Token::Kind::literal) continue;
      for (const std::size_t at : required_characters(rest[2].text)) {
        if (input.find(rest[2].text[at]) == input.npos) mend.push_back({file, rest[2].offset + at, 1, " "});
      }
    }
  }
  return mend;
}

std::optional<Edit> suggested_edit(const Inquiry& inquiry, const CompilerWarning& warning) {
  const std::string& source = inquiry.sources.at(warning.place.file);
  const std::vector<std::string_view> lines = split_lines(source);
  // A length that is printed with %d is small, and would cost a build.
  if (!warning.fix || warning.place.line > lines.size() || contains(warning.text, "size_t")) return std::nullopt;
  const std::string_view line = lines[warning.place.line - 1];
  if (warning.fix->end > line.size()) return std::nullopt;
  return Edit{warning.place.file, static_cast<std::size_t>(line.data() - source.data()) + warning.fix->begin,
              warning.fix->end - warning.fix->begin, warning.fix->text};
}

}  // namespace

std::optional<Finding> find_unfit_format(Inquiry& inquiry) {
  const Mend sizes = without_windows_sizes(inquiry);
  if (const Effect effect = try_mend(inquiry, sizes); cures(effect)) {
    return Finding{"format", "%I64d and its kin work only on Windows; with %lld " + cure_in_words(inquiry, effect),
                   place_of(inquiry, sizes[0])};
  }
  const Mend characters = without_absent_characters(inquiry);
  const Effect effect = try_mend(inquiry, characters);
  if (!cures(effect)) return std::nullopt;
  const std::string wanted = inquiry.sources[characters[0].file].substr(characters[0].offset, 1);
  const bool is_one_line = place_of(inquiry, characters.front()) == place_of(inquiry, characters.back());
  return Finding{"format",
                 "scanf expects '" + printable(wanted) + "' in the input, which has none; without that in the format " +
                     cure_in_words(inquiry, effect),
                 is_one_line ? std::optional(place_of(inquiry, characters[0])) : std::nullopt};
}

std::optional<Finding> find_warned_format(Inquiry& inquiry) {
  const Screening& screening = screening_of(inquiry);
  Mend all;
  std::vector<const CompilerWarning*> warnings;
  for (const CompilerWarning& warning : screening.warnings) {
    if (!warning.option.starts_with("-Wformat") || !contains(warning.text, "expects a")) continue;
    // Such as a scanf without its &.
    if (inquiry.graded().signal != 0 && screening.fault && screening.fault->signal != 0 &&
        screening.fault->place == warning.place)
      return Finding{"format", "it crashes in this call: " + excerpt(warning.text, 200), warning.place};
    const std::optional<Edit> edit = suggested_edit(inquiry, warning);
    if (!edit || contains(edit->text, "I64") || std::ranges::count(all, edit->offset, &Edit::offset) > 0) continue;
    all.push_back(*edit);
    warnings.push_back(&warning);
  }
  const Effect together = try_mend(inquiry, all);
  if (together == Effect::none || together == Effect::unknown) return std::nullopt;
  for (std::size_t index = 0; index < std::min(all.size(), kMostFormats); ++index) {
    // It matters if the others alone do not bring that effect about.
    Mend others = all;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(index));
    if (cures(together) ? cures(try_mend(inquiry, others)) : try_mend(inquiry, {all[index]}) == Effect::none) continue;
    const Finding found{"format", excerpt(warnings[index]->text, 200), warnings[index]->place};
    if (!cures(together)) return observed(found);
    const std::string mend = all.size() == 1 ? printable(all[0].text) : "formats that fit";
    return Finding{found.kind, found.text + "; with " + mend + " " + cure_in_words(inquiry, together), found.place};
  }
  return std::nullopt;
}

}  // namespace gavel

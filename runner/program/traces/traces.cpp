#include "runner/program/traces/traces.hpp"

#include <algorithm>
#include <charconv>

#include "runner/base/temp_folder.hpp"
#include "runner/base/text.hpp"

namespace gavel {
namespace {

constexpr std::string_view kBeforePath = " \t\"'(";
constexpr std::size_t kLongestTraceLine = 8 << 10;

std::uint64_t number_at(std::string_view text, int base = 10) {
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number, base);
  return number;
}

// Programs are built and run in gavel's work folder, so any other absolute path is a library's.
bool may_be_own_folder(std::string_view before) {
  if (before.empty() || contains(kBeforePath, before.substr(before.size() - 1))) return true;
  if (!before.ends_with('/')) return false;
  const std::string_view folder = before.substr(before.find_last_of(kBeforePath) + 1);
  return contains(before, std::string("/").append(kWorkFolderPrefix)) ||
         !(folder.starts_with('/') || folder.starts_with("node:") || folder.starts_with("library/"));
}

// "main.c:7", 'File "main.py", line 7', or "line 7 of main.pas".
std::uint64_t line_beside(std::string_view before, std::string_view after) {
  for (const std::string_view between : {":", "\", line "}) {
    if (after.starts_with(between)) return number_at(after.substr(between.size()));
  }
  const std::size_t words = before.rfind(" line ");
  return words != before.npos && contains(before.substr(words), " of ") ? number_at(before.substr(words + 6)) : 0;
}

std::uint64_t line_of_file(std::string_view line, std::string_view name) {
  for (std::size_t at = line.find(name); at != line.npos; at = line.find(name, at + 1)) {
    if (!may_be_own_folder(line.substr(0, at))) continue;
    if (const std::uint64_t number = line_beside(line.substr(0, at), line.substr(at + name.size()))) return number;
  }
  return 0;
}

// Java and Valgrind give only the last part of a file's path. That serves where no other file has it.
std::optional<SourcePlace> place_in_line(std::string_view line, const std::vector<std::string>& files) {
  line = line.substr(0, kLongestTraceLine);
  // The library's Stack.java is not the contestant's.
  for (const std::string_view package : {"at java.", "at javax.", "at jdk.", "at kotlin."}) {
    if (trim(line).starts_with(package)) return std::nullopt;
  }
  std::optional<SourcePlace> whole;
  std::vector<SourcePlace> by_last_part;
  for (std::size_t file = 0; file < files.size(); ++file) {
    const std::string_view name = files[file];
    if (name.empty()) continue;
    if (const std::uint64_t number = line_of_file(line, name)) {
      if (!whole || name.size() > files[whole->file].size()) whole = {file, number};
    } else if (const std::uint64_t in_part = line_of_file(line, name.substr(name.rfind('/') + 1))) {
      by_last_part.push_back({file, in_part});
    }
  }
  return whole || by_last_part.size() != 1 ? whole : by_last_part.front();
}

// fix-it:"a.c":{5:11-5:13}:"%lld"
std::optional<CompilerWarning::Fix> fix_in(std::string_view line, std::uint64_t wanted_line) {
  const std::vector<std::string> range = split(replace_all(text_between(line, "\":{", "}"), "-", ":"), ':');
  if (range.size() != 4 || number_at(range[0]) != wanted_line || range[2] != range[0]) return std::nullopt;
  if (number_at(range[1]) == 0 || number_at(range[3]) < number_at(range[1])) return std::nullopt;
  return {{number_at(range[1]) - 1, number_at(range[3]) - 1, std::string(text_between(line, "}:\"", "\""))}};
}

}  // namespace

SourcePlace place_at(std::size_t file, std::string_view text, std::size_t offset) {
  return {file, 1 + static_cast<std::uint64_t>(std::ranges::count(text.substr(0, offset), '\n'))};
}

std::vector<SourcePlace> places_in(std::string_view text, const std::vector<std::string>& files) {
  std::vector<SourcePlace> places;
  for (const std::string_view line : split_lines(text)) {
    if (const std::optional<SourcePlace> place = place_in_line(line, files)) places.push_back(*place);
  }
  return places;
}

std::optional<SourcePlace> place_of_crash(std::string_view errors, const std::vector<std::string>& files) {
  if (const std::size_t start = errors.rfind("Traceback (most recent call last)"); start != errors.npos) {
    std::optional<SourcePlace> innermost;
    for (const std::string_view line : split_lines(errors.substr(start))) {
      const std::optional<SourcePlace> place = contains(line, "File \"") ? place_in_line(line, files) : std::nullopt;
      if (place) innermost = place;
    }
    return innermost;
  }
  // What the program printed earlier, such as an exception that it caught, is passed over.
  for (const std::string_view start : {"Caused by: ", "Exception in thread ", "Unhandled Exception", "panic", ""}) {
    const std::size_t at = start.empty() ? 0 : errors.rfind(start);
    if (at == errors.npos) continue;
    if (const std::vector<SourcePlace> places = places_in(errors.substr(at), files); !places.empty()) return places[0];
  }
  return std::nullopt;
}

std::vector<std::uint64_t> addresses_in(std::string_view text) {
  std::vector<std::uint64_t> addresses;
  for (const std::string& word : split_words(text)) {
    if (word.starts_with("0x")) addresses.push_back(number_at(std::string_view(word).substr(2), 16));
  }
  return addresses;
}

std::vector<CompilerWarning> warnings_in(std::string_view log, const std::vector<std::string>& files) {
  constexpr std::string_view kMark = ": warning: ";
  std::vector<CompilerWarning> warnings;
  for (const std::string_view line : split_lines(log)) {
    if (line.starts_with("fix-it:") && !warnings.empty() && !warnings.back().fix)
      warnings.back().fix = fix_in(line, warnings.back().place.line);
    const std::size_t mark = line.find(kMark);
    const std::size_t option = line.rfind(" [-W");
    // A compiler quotes source lines with an indent, and those may hold any words.
    if (mark == line.npos || option == line.npos || option < mark + kMark.size() || is_space(line.front())) continue;
    const std::optional<SourcePlace> place = place_in_line(line.substr(0, mark), files);
    if (!place) continue;
    const std::string_view text = line.substr(mark + kMark.size(), option - mark - kMark.size());
    warnings.push_back({*place, replace_all(replace_all(text, "‘", "'"), "’", "'"),
                        std::string(text_between(line.substr(option), "[", "]"))});
  }
  return warnings;
}

std::string_view text_between(std::string_view text, std::string_view open, std::string_view close) {
  const std::size_t start = text.find(open);
  if (start == text.npos) return {};
  text.remove_prefix(start + open.size());
  return contains(text, close) ? text.substr(0, text.find(close)) : std::string_view();
}

}  // namespace gavel

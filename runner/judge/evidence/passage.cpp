#include "runner/judge/evidence/passage.hpp"

#include <algorithm>

#include "runner/base/unicode.hpp"
#include "runner/judge/evidence/excerpt.hpp"

namespace gavel {
namespace {

constexpr std::uint64_t kContextLines = 2;
constexpr std::uint64_t kFurthestBack = 24;
constexpr std::uint64_t kMostPassageLines = 64;
// A mark within a line has this many bytes of it in front, so that a replay's moves can be followed up to it.
constexpr std::size_t kBytesBeforeMark = 400;
constexpr std::string_view kEllipsis = "…";

}  // namespace

Passage::Passage(std::string_view text, FileStretch mark, std::uint64_t earliest)
    : mark_(mark), text_size_(text.size()) {
  const bool is_short = static_cast<std::size_t>(std::ranges::count(text, '\n')) <= kLinesOfStart;
  const std::uint64_t back =
      std::clamp(mark.first.line - std::min(earliest, mark.first.line), kContextLines, kFurthestBack);
  if (!is_short && mark.first.line > back) first_line_ = mark.first.line - back;
  const std::uint64_t last_line =
      std::min(first_line_ + kMostPassageLines - 1, is_short ? UINT64_MAX : mark.last.line + kContextLines);
  for (std::uint64_t number = 1; number <= last_line; ++number) {
    if (text.empty() && number != mark.first.line) break;
    const std::size_t end = text.find('\n');
    if (number >= first_line_) add_line(text.substr(0, end), number == mark.first.line ? mark.first.column : 0);
    text.remove_prefix(end == text.npos ? text.size() : end + 1);
    if (end == text.npos) break;
  }
  continues_ = !text.empty();
}

void Passage::add_line(std::string_view line, std::uint64_t column) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  const std::size_t width = kLongestLine + (mark_.first.column > 0 ? kBytesBeforeMark : 0);
  const std::size_t focus = std::min<std::uint64_t>(column, line.size());
  const std::size_t skipped = focus > kBytesBeforeMark ? whole_character(line, focus - kBytesBeforeMark) : 0;
  line.remove_prefix(skipped);
  const bool is_cut = line.size() > width;
  if (is_cut) line = line.substr(0, whole_character(line, width));
  if (!lines_.empty()) shown_ += '\n';
  if (skipped > 0) shown_ += kEllipsis;
  const std::size_t start = shown_.size();
  shown_ += printable_lines(line);
  if (is_cut) shown_ += kEllipsis;
  lines_.push_back({line, skipped, is_cut, start, shown_.size()});
}

// Of what follows the first `bytes` of the line.
std::size_t Passage::offset_in(const Line& line, std::uint64_t bytes) {
  const std::uint64_t count = bytes - std::min<std::uint64_t>(bytes, line.skipped);
  if (count > line.bytes.size()) return line.end;
  return line.start + printable_lines(line.bytes.substr(0, count)).size();
}

std::optional<ExcerptRange> Passage::range_of(FileStretch place) const {
  if (place.first.line < first_line_ || place.first.line - first_line_ >= lines_.size()) return std::nullopt;
  const Line& first = lines_[place.first.line - first_line_];
  const bool ends_here = place.last.line - first_line_ < lines_.size();
  const Line& last = ends_here ? lines_[place.last.line - first_line_] : lines_.back();
  if (place.first.column == 0) return ExcerptRange{first.start, last.end};

  if (place.first.column <= first.skipped) return std::nullopt;
  // A place within a character takes all of it.
  std::uint64_t from = place.first.column - 1 - first.skipped;
  if (from >= first.bytes.size() && first.is_cut) return std::nullopt;
  if (from < first.bytes.size()) from = whole_character(first.bytes, from);
  std::uint64_t to = place.last.column - std::min<std::uint64_t>(place.last.column, last.skipped);
  while (to < last.bytes.size() && (last.bytes[to] & 0xC0) == 0x80) ++to;
  const std::size_t start = offset_in(first, first.skipped + from);
  return ExcerptRange{start, ends_here ? std::max(start, offset_in(last, last.skipped + to)) : last.end};
}

std::optional<Excerpt> Passage::excerpt() const {
  const std::optional<ExcerptRange> range = range_of(mark_);
  if (!range) return std::nullopt;
  return Excerpt{.file_size = text_size_,
                 .first_line = first_line_,
                 .before = shown_.substr(0, range->start),
                 .mark = shown_.substr(range->start, range->end - range->start),
                 .after = shown_.substr(range->end),
                 .marked = true,
                 .continues = continues_,
                 .marks_lines = mark_.first.column == 0};
}

}  // namespace gavel

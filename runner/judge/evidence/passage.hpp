#pragma once

#include "runner/judge/evidence/places.hpp"
#include "runner/model/evidence.hpp"

namespace gavel {

// The lines around a place in a text, and where any other place stands in them. It borrows the text.
class Passage {
 public:
  // It reaches back to the line `earliest` if that is near. A short text is shown from its start.
  Passage(std::string_view text, FileStretch mark, std::uint64_t earliest = UINT64_MAX);

  // Nothing if the text ends before the mark's line. The empty line after its last line end counts.
  std::optional<Excerpt> excerpt() const;
  // Nothing if the place's start is not shown.
  std::optional<ExcerptRange> range_of(FileStretch place) const;

 private:
  struct Line {
    std::string_view bytes;  // those that are shown
    std::size_t skipped;     // the bytes before them
    bool is_cut;             // there are more after them
    std::size_t start;       // in `shown_`
    std::size_t end;
  };

  void add_line(std::string_view line, std::uint64_t column);
  static std::size_t offset_in(const Line& line, std::uint64_t bytes);

  FileStretch mark_;
  std::size_t text_size_;
  std::uint64_t first_line_ = 1;
  std::vector<Line> lines_;
  std::string shown_;
  bool continues_ = false;
};

}  // namespace gavel

#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Reading the places in a test's files that a checker or a visualizer names. docs/checkers.md has the formats.
namespace gavel {

// Both count from 1, and columns are bytes.
struct FileSpot {
  std::uint64_t line = 1;
  std::uint64_t column = 0;  // 0: the whole line

  auto operator<=>(const FileSpot&) const = default;
};

// Both ends belong to it. Both have a column, or neither.
struct FileStretch {
  FileSpot first;
  FileSpot last;
};

struct Location {
  std::uint64_t case_number = 0;  // from 1; or 0
  std::optional<FileStretch> input;
  std::optional<FileStretch> output;
  std::optional<FileStretch> answer;
};

struct ListedStep {
  double time = 0;
  std::optional<FileStretch> place;  // in the output
  std::string label;
};

// Of a judgelocation.txt, and of a picture's .steps file. Both throw an InputError, "line N: cause".
Location parse_location(std::string_view text);
std::vector<ListedStep> parse_steps(std::string_view text);

// The N of "case N" or "Case #N" in a checker's message. 0 if it names no case, or several.
std::uint64_t case_named_in(std::string_view message);

}  // namespace gavel

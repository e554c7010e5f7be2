#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// What a report shows of a failed test. It is plain data of a bounded size, and refers to no file.
namespace gavel {

// A few lines of a file, made printable. They read `before + mark + after`, and long ones are cut with an ellipsis.
struct Excerpt {
  std::uint64_t file_size = 0;
  std::uint64_t first_line = 1;
  std::string before;
  std::string mark;  // what is at fault; empty where the file ends, or where only spacing differs
  std::string after;
  bool marked = false;       // whether it is of a failure's place, or just the file's start
  bool continues = false;    // the file has further lines
  bool marks_lines = false;  // the mark is the whole lines of a case
};

// Bytes of an excerpt's text, up to but not including `end`.
struct ExcerptRange {
  std::size_t start = 0;
  std::size_t end = 0;
};

// A moment at which an animated picture can be stopped.
struct ReplayStep {
  double time = 0;  // in seconds
  std::string label;
  std::optional<ExcerptRange> place;  // in Evidence::output
};

struct Picture {
  std::string name;        // "judgeimage.svg"
  std::string media_type;  // "image/svg+xml"
  std::string bytes;
  std::vector<ReplayStep> steps;  // the last is the fault
};

// The one of an input's cases that failed.
struct FailingCase {
  std::uint64_t number = 0;  // from 1; or 0, if it is not known
  std::uint64_t count = 0;   // of the input's cases; or 0
  std::uint64_t first_line = 1;
  std::uint64_t last_line = 1;
  std::string guess;  // what it rests on, if it is not certain
};

struct Evidence {
  Excerpt input;
  std::optional<Excerpt> output;  // none for an interactive problem
  std::optional<Excerpt> answer;  // none if it cannot be set beside the output
  std::string errors;             // the program's stderr
  std::string detail;             // what the checker said after its first paragraph
  std::string exchange;           // the first and last lines that the program and an interactor wrote
  std::vector<Picture> pictures;
  std::string picture_fault;  // why a picture is missing
  std::optional<FailingCase> failing_case;
  std::string location_fault;  // what is wrong with the places that the problem's programs gave
};

// A test's input, for a page to offer. All who failed the test share one.
struct WholeInput {
  std::string path;                  // from the problem's folder, if it lies in that
  std::optional<std::string> bytes;  // none if there was no room
  std::string id;                    // the same for the same bytes
};

}  // namespace gavel

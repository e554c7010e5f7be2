#pragma once

#include "runner/spec/language/model.hpp"

// The validator.
namespace gavel::spec {

enum class Spacing {
  exact,  // one space between fields, and "\n" after each line
  loose,  // any blanks, blank lines, CRLF or a BOM; checktestdata's spacing is always exact
};

struct Fault {
  Place place;  // in the input
  std::string cause;
  Place rule;  // in the description

  // "line 2, column 7: ..."
  std::string text() const;
};

// One part of an input that was read. Each is followed by those within it.
struct Part {
  enum class Kind : std::uint8_t { value, loop, pass, choice };
  static constexpr std::uint32_t kNone = UINT32_MAX;

  const Step* step = nullptr;
  std::uint32_t start = 0;      // in the input
  std::uint32_t length = 0;     // a value's; for a loop, its passes; for a choice, which it was
  std::uint32_t end = 0;        // the next part that is not within it
  std::uint32_t owner = kNone;  // the part that gave Hints::owner its value
  Kind kind = Kind::value;
};
using Parts = std::vector<Part>;

// One pass of a loop, once it has been read.
struct Pass {
  const Step& loop;
  std::size_t depth;  // 1, if no loop is around this one
  std::int64_t index;
  std::size_t start;  // in the input
  std::size_t end;
};

class Memory;

struct Reading {
  Spacing spacing = Spacing::exact;
  Parts* parts = nullptr;                 // to fill
  std::uint64_t most_work = 300'000'000;  // beyond what the input's length explains
  // Sees each value before it is stored, and then the input's end.
  std::function<void(const Step&, const Value&, Memory&)> watch{};
  std::function<void(const Pass&)> watch_pass{};
};

// Nothing if the input is valid.
std::optional<Fault> validate(const Description& description, std::string_view input, const Reading& reading = {});

}  // namespace gavel::spec

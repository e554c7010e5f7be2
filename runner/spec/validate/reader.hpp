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
  const Step* step = nullptr;
  std::size_t offset = 0;  // of the place
  // In an output block: the pass of the input's outermost loop that it answers, from 1; or 0 outside any.
  std::optional<std::int64_t> case_number{};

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

// The value that a text gives to a `same`, `minimal` or `maximal`.
struct Claim {
  const Step* goal;
  std::uint64_t passes;  // of the loops around it, as one number
  std::size_t offset;
  Value value;
};

// What a program has printed, as far as the output blocks have read it.
struct Printed {
  std::string_view text;
  std::size_t at = 0;
  std::size_t line_start = 0;
  std::pair<std::size_t, std::size_t> unbroken{};
  std::vector<Claim> claims{};   // of the latest block
  std::optional<Fault> fault{};  // after which it is read no further
  bool is_better = false;        // the fault is that it beats the jury's answer
};

Fault fault_at(std::string_view text, std::size_t offset, const Step& step, std::string cause);

class Memory;

struct Reading {
  Spacing spacing = Spacing::exact;
  Parts* parts = nullptr;                 // to fill
  std::uint64_t most_work = 300'000'000;  // beyond what the input's length explains
  // Sees each value before it is stored, and then the input's end.
  std::function<void(const Step&, const Value&, Memory&)> watch{};
  std::function<void(const Pass&)> watch_pass{};
  // Each output block reads on in all of these, and then calls `compare`.
  std::vector<Printed>* printed = nullptr;
  std::function<void()> compare{};
};

// Nothing if the input is valid.
std::optional<Fault> validate(const Description& description, std::string_view input, const Reading& reading = {});

}  // namespace gavel::spec

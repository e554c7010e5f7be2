#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

// Guessing how the lines of some inputs follow one another, and which numbers count them.
namespace gavel::spec {

using Row = std::span<const std::string_view>;

// An input's tokens, by line. Blank lines at its end are left out.
class Rows {
 public:
  explicit Rows(std::string_view text);
  std::size_t size() const { return starts_.size() - 1; }
  // A blank one, past the end.
  Row operator[](std::size_t line) const;

 private:
  std::vector<std::string_view> tokens_;
  std::vector<std::size_t> starts_{0};
};

// What stands for a token that is no whole number, or too large a one to count anything.
inline constexpr std::int64_t kNoNumber = INT64_MIN;
std::int64_t small_number_in(std::string_view token);

// `left sign right`, where each side is a field that is in scope, or else the constant.
struct Formula {
  int left = -1;
  char sign = '+';
  int right = -1;
  std::int64_t constant = 0;

  // Negative if it has none.
  std::int64_t value(const std::vector<std::int64_t>& fields) const;
};

struct Item {
  enum class Kind {
    line,
    choice,  // a line, whose first token says which of `body` it is
    repeat,
  };
  // Of the array that ends a line, or of a repeat.
  enum class Length { none, counted, open };

  Kind kind = Kind::line;
  std::size_t fields = 0;  // of a line, before any array
  Length length = Length::none;
  Formula count;
  std::string key;  // a choice's first token, or the line that closes an open repeat
  std::vector<Item> body;
};
using Layout = std::vector<Item>;

struct Bookmark {
  const Rows* rows = nullptr;
  std::size_t line = 0;
  std::vector<std::int64_t> fields;  // those in scope, in order
};

class LayoutVisitor {
 public:
  virtual ~LayoutVisitor() = default;
  // The line's own fields are the last of `fields`.
  virtual void line(const Item& item, Row row, const std::vector<std::int64_t>& fields) = 0;
  virtual void repeat(const Item& item, std::size_t passes) = 0;
};

// Whether the input has this layout. A choice learns the kinds of line that it has not seen.
bool fits(Layout& layout, const Rows& rows, LayoutVisitor* visitor = nullptr);

// The simplest layout that all the inputs have, as far as a bounded search finds. Any lines of tokens have one.
Layout find_layout(std::span<const Rows> inputs, std::uint64_t most_work);

}  // namespace gavel::spec

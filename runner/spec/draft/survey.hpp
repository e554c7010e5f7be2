#pragma once

#include <map>
#include <set>

#include <unordered_set>
#include "runner/spec/draft/layout.hpp"
#include "runner/spec/language/pattern.hpp"
#include "runner/spec/language/value.hpp"

// What the values at each place of a Layout have in common.
namespace gavel::spec {

struct Extent {
  std::int64_t low = INT64_MAX;
  std::int64_t high = INT64_MIN;

  void add(std::int64_t value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

// One value, with what came before it.
struct Sample {
  struct Token {
    std::int64_t number = kNoNumber;
    std::int64_t length = 0;
  };

  Token own;
  std::vector<Token> scope;
  std::int64_t index = 0;  // in its array or its repeat, from 1; or 0
  std::size_t input = 0;
};

// A field of a line, or its array.
struct Column {
  // How it compares to a field that is in scope.
  struct Comparison {
    Extent difference;           // its value less that field's
    std::set<std::int64_t> met;  // some values of that field at which the difference was highest
    bool is_length = true;       // that field is always its length
  };

  std::size_t count = 0;
  bool is_whole = true;
  bool is_number = true;
  Value low;
  Value high;
  Extent decimals;
  Extent length;
  Characters letters;
  Characters first_letters;
  Characters single_letters;    // that each text has exactly once
  std::set<std::string> words;  // a few
  std::vector<Comparison> comparisons;
  std::vector<Sample> samples;  // the first few of each input
  std::vector<Sample> totals;   // the same of an array's sums

  // By place, in a short text.
  std::vector<Characters> places;
  std::vector<int> most_two_digits;
  std::vector<const Column*> sources;  // earlier columns, among whose words in the same input each of its own was

  // Within one pass through its array or repeat.
  std::size_t rises = 0;
  std::size_t falls = 0;
  std::size_t pairs = 0;  // that could have been equal
  std::int64_t previous = kNoNumber;
  std::size_t run = 0;

  // The greatest in any one input.
  std::int64_t most_values = 0;
  std::int64_t most_letters = 0;
  std::int64_t most_sum = 0;
  std::int64_t values = 0;
  std::int64_t letter_count = 0;
  std::int64_t sum = 0;
  std::unordered_set<std::string_view> input_words;
};

class Survey final : LayoutVisitor {
 public:
  // The layout must fit the input, and have learnt all that it can from it.
  void add(Layout& layout, const Rows& rows);

  // That of a line's array comes after those of its fields.
  const Column& column(const Item& line, std::size_t index) { return columns_of(line)[index]; }
  // Of an open array or repeat.
  Extent lengths(const Item& item) { return lengths_[&item]; }

 private:
  void line(const Item& item, Row row, const std::vector<std::int64_t>& fields) override;
  void repeat(const Item& item, std::size_t passes) override;
  std::vector<Column>& columns_of(const Item& line);
  void note_sources(Column& column, std::string_view word);
  void add_sample(std::vector<Sample>& samples, Sample::Token own, std::int64_t index) const;

  std::map<const Item*, std::vector<Column>> columns_;
  std::map<const Item*, Extent> lengths_;
  std::vector<Sample::Token> scope_;
  std::vector<const Column*> with_words_;  // in this input so far
  std::size_t inputs_ = 0;
};

}  // namespace gavel::spec

#include "runner/spec/draft/survey.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace gavel::spec {
namespace {

constexpr std::size_t kMostWords = 8;
constexpr std::size_t kMostCompared = 16;

void note_number(Column& column, std::string_view token) {
  const std::string_view digits = token.substr(token[0] == '-' ? 1 : 0);
  const bool has_leading_zero = digits.size() > 1 && digits[0] == '0' && digits[1] != '.';
  if (number_length(token) != token.size() || has_leading_zero || token == "-0" ||
      token.find_first_of("eE") != token.npos) {
    column.is_number = column.is_whole = false;
    return;
  }
  const Value value = parse_decimal(token);
  column.is_whole = column.is_whole && value.kind == Value::Kind::integer;
  column.decimals.add(value.scale);
  if (!column.low.exists() || compare_values(value, column.low) < 0) column.low = value;
  if (!column.high.exists() || compare_values(value, column.high) > 0) column.high = value;
}

void note_comparisons(Column& column, std::int64_t number, std::int64_t length, std::span<const std::int64_t> earlier) {
  column.comparisons.resize(std::min(earlier.size(), kMostCompared));
  for (std::size_t i = 0; i < column.comparisons.size(); ++i) {
    Column::Comparison& comparison = column.comparisons[i];
    comparison.is_length = comparison.is_length && length == earlier[i];
    if (number == kNoNumber || earlier[i] == kNoNumber) {
      comparison.difference = {INT64_MIN, INT64_MAX};
      continue;
    }
    const std::int64_t difference = number - earlier[i];
    if (difference > comparison.difference.high) comparison.met.clear();
    comparison.difference.add(difference);
    if (difference == comparison.difference.high && comparison.met.size() < 4) comparison.met.insert(earlier[i]);
  }
}

void note_letters(Column& column, std::string_view token) {
  Characters letters;
  Characters repeated;
  for (const char letter : token) {
    const auto code = static_cast<unsigned char>(letter);
    (letters[code] ? repeated : letters).set(code);
  }
  column.letters |= letters;
  column.first_letters.set(static_cast<unsigned char>(token[0]));
  column.single_letters = letters & ~repeated & (column.count == 1 ? letters : column.single_letters);
}

void note_places(Column& column, std::string_view token) {
  constexpr std::size_t kLongest = 12;
  if (token.size() > kLongest) return;
  column.places.resize(std::max(column.places.size(), token.size()));
  column.most_two_digits.resize(column.places.size());
  for (std::size_t place = 0; place < token.size(); ++place) {
    column.places[place].set(static_cast<unsigned char>(token[place]));
    int number = 0;
    const std::string_view two = token.substr(place, 2);
    std::from_chars(two.begin(), two.end(), number);
    column.most_two_digits[place] = std::max(column.most_two_digits[place], number);
  }
}

Sample::Token measures_of(std::string_view token) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(token.begin(), token.end(), number);
  const bool is_number = error == std::errc() && end == token.end() && Integer(number).is_small();
  return {is_number ? number : kNoNumber, std::ssize(token)};
}

void note(Column& column, std::string_view token, std::span<const std::int64_t> earlier) {
  const auto length = static_cast<std::int64_t>(token.size());
  const std::int64_t number = small_number_in(token);
  ++column.count;
  ++column.values;
  column.letter_count += length;
  column.length.add(length);
  note_letters(column, token);
  if (column.words.size() <= kMostWords) column.words.emplace(token.substr(0, 40));
  if (column.is_number) note_number(column, token);
  if (column.length.low == column.length.high) note_places(column, token);
  note_comparisons(column, number, length, earlier);
  column.pairs += column.run++;
  if (number == kNoNumber) return;
  column.sum += number;
  if (column.previous != kNoNumber && number != column.previous)
    ++(number > column.previous ? column.rises : column.falls);
  column.previous = number;
}

void end_run(Column& column) {
  column.previous = kNoNumber;
  column.run = 0;
}

}  // namespace

void Survey::add(Layout& layout, const Rows& rows) {
  fits(layout, rows, this);
  ++inputs_;
  with_words_.clear();
  for (auto& [item, columns] : columns_) {
    for (Column& column : columns) {
      end_run(column);
      column.input_words.clear();
      column.most_values = std::max(column.most_values, std::exchange(column.values, 0));
      column.most_letters = std::max(column.most_letters, std::exchange(column.letter_count, 0));
      column.most_sum = std::max(column.most_sum, std::exchange(column.sum, 0));
    }
  }
}

std::vector<Column>& Survey::columns_of(const Item& line) {
  return columns_.try_emplace(&line, line.fields + 1).first->second;
}

void Survey::note_sources(Column& column, std::string_view word) {
  if (column.count == 1) column.sources = with_words_;
  std::erase_if(column.sources, [&](const Column* source) { return !source->input_words.contains(word); });
  if (column.is_number) return;
  if (column.input_words.empty()) with_words_.push_back(&column);
  column.input_words.insert(word);
}

void Survey::add_sample(std::vector<Sample>& samples, Sample::Token own, std::int64_t index) const {
  constexpr std::size_t kOfEachInput = 20;
  constexpr std::size_t kMostSamples = 1500;
  const bool has_enough = samples.size() >= kOfEachInput && samples[samples.size() - kOfEachInput].input == inputs_;
  if (!has_enough && samples.size() < kMostSamples) samples.push_back({own, scope_, index, inputs_});
}

void Survey::line(const Item& item, Row row, const std::vector<std::int64_t>& fields) {
  std::vector<Column>& columns = columns_of(item);
  const std::size_t outside = fields.size() - item.fields;
  scope_.resize(outside);
  Integer sum;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const std::size_t index = std::min(i, item.fields);
    Column& column = columns[index];
    const Sample::Token token = measures_of(row[i]);
    note(column, row[i], std::span(fields).first(outside + index));
    note_sources(column, row[i]);
    add_sample(column.samples, token, static_cast<std::int64_t>(column.run));
    if (i < item.fields) scope_.push_back(token);
    if (i >= item.fields && token.number != kNoNumber) sum = sum + token.number;
  }
  if (row.size() > item.fields && sum.is_small()) add_sample(columns.back().totals, {sum.clamped()}, 0);
  end_run(columns.back());
  if (item.length == Item::Length::open) lengths_[&item].add(static_cast<std::int64_t>(row.size() - item.fields));
}

void Survey::repeat(const Item& item, std::size_t passes) {
  lengths_[&item].add(static_cast<std::int64_t>(passes));
  for (const Item& inner : item.body) {
    for (const Item& line : inner.kind == Item::Kind::choice ? std::span(inner.body) : std::span(&inner, 1)) {
      if (line.kind == Item::Kind::line) std::ranges::for_each(columns_of(line), end_run);
    }
  }
}

}  // namespace gavel::spec

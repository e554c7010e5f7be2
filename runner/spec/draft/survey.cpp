#include "runner/spec/draft/survey.hpp"

#include <algorithm>
#include <utility>

namespace gavel::spec {
namespace {

constexpr std::size_t kMostWords = 8;
constexpr std::size_t kMostRelations = 16;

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

void note_relations(Column& column, std::int64_t number, std::int64_t length, std::span<const std::int64_t> earlier) {
  column.relations.resize(std::min(earlier.size(), kMostRelations));
  for (std::size_t i = 0; i < column.relations.size(); ++i) {
    Column::Relation& relation = column.relations[i];
    relation.is_length = relation.is_length && length == earlier[i];
    if (number == kNoNumber || earlier[i] == kNoNumber) {
      relation.difference = {INT64_MIN, INT64_MAX};
      continue;
    }
    const std::int64_t difference = number - earlier[i];
    if (difference > relation.difference.high) relation.met.clear();
    relation.difference.add(difference);
    if (difference == relation.difference.high && relation.met.size() < 4) relation.met.insert(earlier[i]);
  }
}

void note(Column& column, std::string_view token, std::span<const std::int64_t> earlier) {
  const auto length = static_cast<std::int64_t>(token.size());
  const std::int64_t number = small_number_in(token);
  ++column.count;
  ++column.values;
  column.letter_count += length;
  column.length.add(length);
  for (const char c : token) column.letters.set(static_cast<unsigned char>(c));
  if (column.words.size() <= kMostWords) column.words.emplace(token.substr(0, 40));
  if (column.is_number) note_number(column, token);
  note_relations(column, number, length, earlier);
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
  for (auto& [item, columns] : columns_) {
    for (Column& column : columns) {
      end_run(column);
      column.most_values = std::max(column.most_values, std::exchange(column.values, 0));
      column.most_letters = std::max(column.most_letters, std::exchange(column.letter_count, 0));
      column.most_sum = std::max(column.most_sum, std::exchange(column.sum, 0));
    }
  }
}

std::vector<Column>& Survey::columns_of(const Item& line) {
  return columns_.try_emplace(&line, line.fields + 1).first->second;
}

void Survey::line(const Item& item, Row row, const std::vector<std::int64_t>& fields) {
  std::vector<Column>& columns = columns_of(item);
  const std::size_t outside = fields.size() - item.fields;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const std::size_t index = std::min(i, item.fields);
    note(columns[index], row[i], std::span(fields).first(outside + index));
  }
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

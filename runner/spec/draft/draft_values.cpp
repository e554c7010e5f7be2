// How a DraftWriter says what values a field or an array takes.

#include <algorithm>

#include "runner/spec/draft/draft_writer.hpp"
#include "runner/spec/draft/notation.hpp"
#include "runner/spec/draft/properties.hpp"

namespace gavel::spec {
namespace {

// So many tests do not stop at the same value by chance.
constexpr std::size_t kTestsAtLimit = 4;

std::string listed(const std::vector<std::string>& items, const std::string& between) {
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? "" : between) + item;
  return text;
}

std::string where(const std::vector<std::string>& conditions) {
  return conditions.empty() ? "" : " where " + listed(conditions, " and ");
}

std::string extreme_of(const std::string& function, const std::vector<std::string>& terms) {
  return terms.size() == 1 ? terms[0] : function + "(" + listed(terms, ", ") + ")";
}

std::size_t inputs_with(const Column& column, Measure measure, const Integer& value) {
  std::set<std::size_t> inputs;
  for (const Sample& sample : column.samples) {
    if (value == (measure == Measure::length ? sample.own.length : sample.own.number)) inputs.insert(sample.input);
  }
  return inputs.size();
}

// A statement's limit is a round number, or else one that several tests reach.
Integer likely_limit(const Integer& seen, std::size_t inputs_at_it) {
  const Integer power = Integer::power_of_ten(seen.digits() - 1);
  const bool is_round = seen % power == 0 && seen >= 10 && (seen >= 50 || inputs_at_it > 1);
  if (is_round || inputs_at_it >= kTestsAtLimit) return seen;
  if (seen < 10) return 10;
  for (const int factor : {2, 5}) {
    if (power * factor > seen) return power * factor;
  }
  return power * 10;
}

// All of each kind of letter of which it has several.
Characters with_whole_kinds(Characters letters) {
  for (const auto& [first, last] : {std::pair('0', '9'), std::pair('a', 'z'), std::pair('A', 'Z')}) {
    Characters kind;
    for (char letter = first; letter <= last; ++letter) kind.set(static_cast<unsigned char>(letter));
    if ((letters & kind).count() > 4) letters |= kind;
  }
  return letters;
}

}  // namespace

std::string DraftWriter::values(const Field& field, bool in_series) {
  const Column& column = *field.column;
  if (column.count == 0) return "0";
  if (is_text(column)) return words(field, in_series);
  if (!column.is_whole) {
    const std::string most = std::to_string(column.decimals.high);
    const auto [low, high] = limits_of(field, Measure::number, in_series);
    return "real " + (low == column.low.ceiling() ? to_text(column.low) : short_number(low)) + ".." +
           (high == column.high.floor() ? to_text(column.high) : short_number(high)) + " digits " +
           (column.decimals.low == column.decimals.high ? most : std::to_string(column.decimals.low) + ".." + most);
  }
  Range range = range_of(field, Measure::number, in_series);
  if (const std::string property = find_property(column, field.name); !property.empty() && claim(column, "property")) {
    const bool needs_brackets = !range.conditions.empty() && property.find(" or ") != std::string::npos;
    range.conditions.push_back(needs_brackets ? "(" + property + ")" : property);
  }
  return range_text(range.low, range.high) + (in_series ? order_of(column) : "") + where(range.conditions);
}

std::string DraftWriter::words(const Field& field, bool in_series) {
  constexpr std::size_t kMostChoices = 6;
  const Column& column = *field.column;
  if (!is_printable(column))
    return "pattern \"[^ ]{" + std::to_string(column.length.low) + "," + std::to_string(column.length.high) + "}\"";
  if (column.words.size() <= kMostChoices && column.count >= 4 * column.words.size() && column.length.high < 20 &&
      (column.length.high > 1 || column.words.size() == 1)) {
    std::vector<std::string> choices;
    choices.reserve(column.words.size());
    for (const std::string& word : column.words) choices.push_back(in_quotes(word));
    return listed(choices, " | ");
  }
  if (const std::string pattern = find_pattern(column); !pattern.empty() && claim(column, "pattern"))
    return "pattern \"" + pattern + "\"";

  std::string length = counted_length(column);
  if (length.empty()) {
    const Range range = range_of(field, Measure::length, in_series);
    length = range_text(range.low, range.high);
  }
  const Characters all_letters = with_whole_kinds(column.letters);
  const bool is_wider =
      all_letters != column.letters && !claim(column, "letters", 4 * column.letters.count() < 3 * all_letters.count());
  std::string text = "string " + length + " of " + alphabet_text(is_wider ? all_letters : column.letters);
  if (in_series && column.length.high > 1 && column.pairs >= 10 && claim(column, "distinct", column.pairs >= 100))
    text += " distinct";
  std::vector<std::string> conditions = find_letter_rules(column, field.name);
  for (const Column* source : column.sources) {
    const auto& [list, count] = lists_[source];
    if (!count.empty() && column.length.high > 1 && column.count >= 5)
      conditions.push_back("exists(l in 1.." + count + ": " + list + "[l] == " + field.name + ")");
  }
  std::erase_if(conditions, [&](const std::string& condition) { return !claim(column, condition); });
  return text + where(conditions);
}

std::string DraftWriter::counted_length(const Column& column) const {
  for (std::size_t i = column.comparisons.size(); i-- > 0;) {
    if (column.comparisons[i].is_length && scope_[i].counts) return scope_[i].name;
  }
  return "";
}

std::string DraftWriter::order_of(const Column& column) {
  constexpr std::size_t kEnoughSteps = 10;
  std::string text;
  const Integer choices = column.high.number - column.low.number + 1;
  const bool is_ordered =
      std::min(column.rises, column.falls) == 0 && std::max(column.rises, column.falls) >= kEnoughSteps;
  const bool is_crowded = choices * 5 < static_cast<std::int64_t>(column.pairs);
  if ((is_crowded || column.pairs >= 100) && claim(column, "distinct", is_crowded || column.pairs >= 500))
    text += " distinct";
  if (is_ordered && claim(column, "ordered")) text += column.falls == 0 ? " sorted" : " descending";
  return text;
}

// Of a real, the whole numbers within its range.
std::pair<Integer, Integer> DraftWriter::limits_of(const Field& field, Measure measure, bool in_series) {
  const Column& column = *field.column;
  const bool is_length = measure == Measure::length;
  Integer low = is_length ? Integer(column.length.low) : column.low.ceiling();
  Integer high = is_length ? Integer(column.length.high) : column.high.floor();
  const std::string name = is_length ? "len(" + field.name + ")" : field.name;
  limits_.push_back({key_of(column, "low"), name, low, -1, field.counts || is_length});
  limits_.push_back({key_of(column, "high"), name, high, 1, field.counts || is_length});

  if (const std::optional<Limit>& moved = options_.moved; moved && moved->name == name) {
    const bool is_pinned = (!in_series || is_length) && (column.is_whole || is_length);
    if (moved->outwards < 0 || is_pinned) low = moved->value;
    if (moved->outwards > 0 || is_pinned) high = moved->value;
  } else if (options_.bounds == Bounds::from_one && (is_length || column.is_whole)) {
    low = std::min<Integer>(low, 1);
    high = std::max<Integer>(high, -1);
  } else if (options_.bounds == Bounds::beyond && (is_length || column.is_whole) && (low < high || column.count < 6)) {
    const std::size_t at_low = inputs_with(column, measure, low);
    if (high > 1) high = likely_limit(high, inputs_with(column, measure, high));
    if (low < -1) low = -likely_limit(-low, at_low);
    if (low > 1 && at_low < kTestsAtLimit) low = 1;
  }
  return {low, high};
}

const std::vector<Relation>& DraftWriter::relations_of(const std::vector<Sample>& samples, Measure measure) {
  const auto [entry, is_new] = relations_.try_emplace({&samples, measure});
  if (!is_new) return entry->second;
  std::vector<Measure> measures;
  for (const Field& field : scope_) {
    const Column* column = field.column;
    if (column == nullptr || column->words.size() < 2) {
      measures.push_back(Measure::nothing);
    } else {
      measures.push_back(is_text(*column) ? Measure::length : column->is_whole ? Measure::number : Measure::nothing);
    }
  }
  return entry->second = find_relations(samples, measure, measures);
}

// Empty if it needs a field or an index that has no name here.
std::string DraftWriter::term_text(const Term& term) {
  std::string text;
  for (const char letter : term.formula) {
    const int place = letter == 'y' ? term.y : term.z;
    if (letter != 'y' && letter != 'z') {
      text += letter;
    } else if (place == Term::kIndex ? index_.empty() : scope_[place].column == nullptr) {
      return "";
    } else if (place == Term::kIndex) {
      text += index_;
    } else {
      text += is_text(*scope_[place].column) ? "len(" + scope_[place].name + ")" : scope_[place].name;
    }
  }
  return plus(text, term.offset);
}

DraftWriter::Range DraftWriter::range_of(const Field& field, Measure measure, bool in_series) {
  const Column& column = *field.column;
  const auto [low, high] = limits_of(field, measure, in_series);
  const bool is_moved = options_.moved && options_.moved->name == limits_.back().name;
  const auto seen_low = static_cast<long double>(limits_[limits_.size() - 2].value.clamped());
  const auto seen_high = static_cast<long double>(limits_.back().value.clamped());
  std::vector<std::string> lows;
  std::vector<std::string> highs;
  Range range;
  // A constant is left out where a term has kept the values within about that anyway.
  bool needs_low = true;
  bool needs_high = true;
  for (const Relation& relation : relations_of(column.samples, measure)) {
    const std::string term = term_text(relation.term);
    const std::string key = std::to_string(static_cast<int>(relation.kind)) + " " + term;
    const bool is_condition = relation.kind == Relation::Kind::differs;
    if (term.empty() || (is_condition && measure == Measure::length) || !claim(column, key, relation.is_sure)) continue;
    uses_index_ = uses_index_ || relation.term.y == Term::kIndex;
    if (is_condition) {
      range.conditions.push_back(field.name + " != " + term);
    } else if (relation.kind == Relation::Kind::at_most) {
      highs.push_back(term);
      needs_high = needs_high && relation.high > seen_high + seen_high / 9 && relation.term.y != Term::kIndex;
    } else {
      lows.push_back(term);
      needs_low = needs_low && relation.low < seen_low;
    }
  }
  for (const std::string& term : lows) {
    if (std::ranges::count(highs, term) > 0) return {term, term};
  }
  if (needs_low || is_moved) lows.push_back(bound_text(low, -1));
  if (needs_high || is_moved) highs.push_back(bound_text(high, 1));
  range.low = extreme_of("max", lows);
  range.high = extreme_of("min", highs);
  return range;
}

}  // namespace gavel::spec

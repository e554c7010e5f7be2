#include "runner/spec/draft/draft_writer.hpp"

#include <algorithm>

namespace gavel::spec {
namespace {

// A number with more digits than this, and only a few kinds of them, is a string.
constexpr std::int64_t kLongestUsualNumber = 19;

std::string in_quotes(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) result.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
  return result + "\"";
}

// "2e5"
std::string short_number(const Value& value) {
  const std::string text = to_text(value);
  const std::size_t kept = text.find_last_not_of('0') + 1;
  const std::size_t zeros = text.size() - kept;
  return value.kind == Value::Kind::integer && zeros >= 4 && kept <= 3
             ? text.substr(0, kept) + "e" + std::to_string(zeros)
             : text;
}

// A bound that would fill lines is moved outwards, to a power of ten.
std::string bound_text(const Integer& bound, int outwards) {
  constexpr std::size_t kLongestBound = 40;
  if (bound.digits() <= kLongestBound) return short_number(bound);
  const bool is_power = magnitude(bound) == Integer::power_of_ten(bound.digits() - 1);
  return (bound.sign() < 0 ? "-10^" : "10^") +
         std::to_string(bound.digits() - (bound.sign() == outwards && !is_power ? 0 : 1));
}

std::string range_text(const std::string& low, const std::string& high) {
  return low == high ? low : low + ".." + high;
}

std::string plus(const std::string& name, std::int64_t offset) {
  return name + (offset > 0 ? "+" : "") + (offset == 0 ? "" : std::to_string(offset));
}

// A '-' goes first, where it makes no range.
std::string alphabet_text(Characters letters) {
  std::string text = has(letters, '-') ? "-" : "";
  letters.reset('-');
  const std::string all = usable(letters);
  const auto is_alphanumeric = [](char c) { return (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z'); };
  for (std::size_t first = 0, last = 0; first < all.size() && letters.any(); first = ++last) {
    while (last + 1 < all.size() && all[last + 1] == all[last] + 1 && is_alphanumeric(all[last]) &&
           is_alphanumeric(all[last + 1]))
      ++last;
    text += last - first > 2 ? std::string{all[first], '-', all[last]} : all.substr(first, last - first + 1);
  }
  return in_quotes(text);
}

bool is_text(const Column& column) {
  const auto is_length = [](const Column::Relation& relation) { return relation.is_length; };
  const bool has_counted_length = column.length.high > 2 && std::ranges::any_of(column.relations, is_length) &&
                                  (column.length.low < column.length.high || column.letters.count() < 5);
  return !column.is_number ||
         (column.is_whole &&
          (has_counted_length || (column.length.high > kLongestUsualNumber && column.letters.count() < 5)));
}

bool is_printable(const Column& column) {
  for (std::size_t c = 0; c < column.letters.size(); ++c) {
    if (column.letters[c] && (c < ' ' || c > '~')) return false;
  }
  return true;
}

bool has_counts(const Layout& layout) {
  return std::ranges::any_of(layout, [](const Item& item) { return item.length != Item::Length::none; });
}

// Whether the values go up to the field, or to one less.
bool points_at(const Column::Relation& relation) {
  return relation.difference.high == 0 || relation.difference.high == -1;
}

std::int64_t highest(const Column& column) { return column.high.floor().clamped(); }

}  // namespace

DraftWriter::DraftWriter(const Layout& layout, Survey& survey, Bounds bounds)
    : layout_(layout), survey_(survey), bounds_(bounds) {
  find_counts(layout, {});
}

void DraftWriter::find_counts(std::span<const Item> layout, std::vector<const Column*> scope) {
  for (const Item& item : layout) {
    for (std::size_t i = 0; item.kind == Item::Kind::line && i <= item.fields; ++i) {
      const Column& column = survey_.column(item, i);
      for (std::size_t field = 0; field < column.relations.size(); ++field) {
        const Column::Relation& relation = column.relations[field];
        const bool is_bound = column.count > 2 * scope[field]->count && points_at(relation) && relation.met.size() > 2;
        if (is_text(column) ? relation.is_length : is_bound) counts_.emplace(scope[field], false);
      }
      if (i < item.fields) scope.push_back(&column);
    }
    for (const int field : {item.count.left, item.count.right}) {
      if (field >= 0) counts_[scope[field]] |= item.body.size() > 1 && has_counts(item.body);
    }
    if (item.kind == Item::Kind::repeat) find_counts(item.body, scope);
    for (std::size_t kind = 0; item.kind == Item::Kind::choice && kind < item.body.size(); ++kind) {
      find_counts({&item.body[kind], 1}, scope);
    }
  }
}

std::string DraftWriter::write(const std::set<std::string>& claims) {
  claims_ = claims;
  offered_.clear();
  names_.clear();
  text_.clear();
  totals_.clear();
  block(layout_);
  return text_ + totals_;
}

bool DraftWriter::claim(const Column& column, const std::string& what) {
  const std::string key = std::to_string(numbers_.emplace(&column, numbers_.size()).first->second) + what;
  offered_.push_back(key);
  return claims_.contains(key);
}

void DraftWriter::block(const Layout& layout) {
  const std::size_t in_scope = scope_.size();
  for (const Item& item : layout) {
    if (item.kind == Item::Kind::repeat) {
      repeat(item);
    } else if (item.kind == Item::Kind::choice) {
      emit("either:");
      std::map<std::string, const Item*> kinds;
      for (const Item& kind : item.body) kinds[kind.key] = &kind;
      for (const auto& [key, kind] : kinds) {
        const std::size_t outside = scope_.size();
        scope_.emplace_back();
        emit("  " + in_quotes(key) + (kind->fields > 1 ? ", " : "") + fields(*kind, 1));
        scope_.resize(outside);
      }
    } else {
      std::string line = fields(item, 0);
      if (item.length != Item::Length::none) line += (line.empty() ? "" : ", ") + array(item);
      emit(line.empty() ? "\"\"" : line);
    }
  }
  scope_.resize(in_scope);
}

void DraftWriter::repeat(const Item& item) {
  const bool is_one_line = item.body.size() == 1 && item.body[0].kind == Item::Kind::line && !has_counts(item.body);
  if (item.length == Item::Length::counted) {
    if (is_one_line && (graph(item) || grid(item))) return;
    emit("repeat " + formula_text(item.count) + ":");
  } else {
    emit("repeat " + extent_text(survey_.lengths(item)) + " until " + (item.key.empty() ? "end" : in_quotes(item.key)) +
         ":");
  }
  if (depth_ == 0) {
    passes_ = item.length == Item::Length::counted ? formula_text(item.count) : "";
    most_passes_ = survey_.lengths(item).high;
  }
  ++depth_;
  block(item.body);
  --depth_;
}

// Pairs of numbers up to n are called a graph only if they keep some rule that chance would have broken.
bool DraftWriter::graph(const Item& item) {
  constexpr std::size_t kEnoughEdges = 8;
  const Item& line = item.body[0];
  if (line.fields < 2 || names_.contains("u")) return false;
  const Column& tail = survey_.column(line, 0);
  const Column& head = survey_.column(line, 1);
  if (!tail.is_whole || !head.is_whole || tail.count < kEnoughEdges) return false;
  const std::int64_t first = std::min(tail.low.number, head.low.number).clamped();
  const auto spans = [&](std::size_t field) {
    return field < tail.relations.size() && scope_[field].column != nullptr &&
           std::max(tail.relations[field].difference.high, head.relations[field].difference.high) == first - 1;
  };
  std::size_t vertices = 0;
  while (vertices < scope_.size() && !spans(vertices)) ++vertices;
  if (vertices == scope_.size() || first < 0 || first > 1) return false;
  const std::string name = scope_[vertices].name;
  std::string header = "tree " + name;
  if (formula_text(item.count) != name + "-1" || !claim(tail, "tree")) {
    std::string rules = claim(tail, "simple") ? " simple" : claim(tail, "directed") ? " directed simple" : "";
    if (claim(tail, "connected")) rules += " connected";
    if (rules.empty()) return false;
    header = "graph " + name + " " + formula_text(item.count) + rules;
  }
  const bool is_ordered = head.relations.size() > scope_.size() && head.relations[scope_.size()].difference.low >= 0;
  const std::size_t outside = scope_.size();
  scope_.resize(outside + 2);
  ++depth_;
  const std::string more = fields(line, 2);
  --depth_;
  scope_.resize(outside);
  emit(header + (first == 0 ? " from 0" : "") + (more.empty() ? "" : ", " + more));
  if (is_ordered && claim(tail, "ordered")) emit("require u <= v");
  return true;
}

bool DraftWriter::grid(const Item& item) {
  constexpr std::size_t kMostGridLetters = 12;
  if (item.body[0].fields != 1) return false;
  const Column& row = survey_.column(item.body[0], 0);
  const std::string width = length_of(row);
  if (row.count == 0 || !is_text(row) || !is_printable(row) || width.find("..") != std::string::npos ||
      row.length.high < 2 || row.letters.count() > kMostGridLetters) {
    return false;
  }
  Characters once;
  for (const char letter : usable(row.letters)) {
    if (row.letters.count() > once.count() + 1 && claim(row, {letter})) once.set(static_cast<unsigned char>(letter));
  }
  const std::string rows = formula_text(item.count);
  emit("grid " + rows + " " + width + " of " + alphabet_text(row.letters & ~once) +
       (once.any() ? " once " + alphabet_text(once) : ""));
  if (depth_ == 0 && row.length.low < row.length.high && row.most_letters < row.most_values * row.length.high / 2) {
    emit("require (" + rows + ") * " + width + " <= " + short_number(Integer(row.most_letters)));
  }
  return true;
}

std::string DraftWriter::fields(const Item& line, std::size_t from) {
  const std::size_t own_line = scope_.size();
  std::string text;
  for (std::size_t i = from; i < line.fields; ++i) {
    const Column& column = survey_.column(line, i);
    const Field field{new_name(column), &column, counts_.contains(&column)};
    const std::string range = values(field.name, column, depth_ > 0 && !field.counts, own_line);
    text += (text.empty() ? "" : ", ") + (range.starts_with('"') && column.words.size() == 1 ? "" : field.name + ": ") +
            range;
    scope_.push_back(field);
    limit_totals(field);
  }
  return text;
}

std::string DraftWriter::array(const Item& line) {
  const Column& column = survey_.column(line, line.fields);
  const std::string name = new_name(column);
  if (line.length == Item::Length::open) {
    return name + "[" + extent_text(survey_.lengths(line)) + "]: " + values(name, column, true, scope_.size());
  }
  const std::string length = formula_text(line.count);
  const std::int64_t first = column.low.number.clamped();
  if (column.is_whole && column.pairs > 4 && (first == 0 || first == 1) && claim(column, "permutation")) {
    return name + ": permutation " + length + (first == 0 ? " from 0" : "");
  }
  if (depth_ == 1 && line.count.left >= 0 && scope_[line.count.left].column->most_values == 1 && !passes_.empty() &&
      column.most_values < most_passes_ * highest(*scope_[line.count.left].column) / 2) {
    totals_ += "require (" + passes_ + ") * (" + length + ") <= " + short_number(Integer(column.most_values)) + "\n";
  }
  return name + "[" + length + "]: " + values(name, column, true, scope_.size());
}

// The line's own earlier fields start at `own_line` in the scope.
std::string DraftWriter::values(const std::string& name, const Column& column, bool in_series, std::size_t own_line) {
  if (column.count == 0) return "0";
  if (is_text(column)) {
    if (column.words.size() <= 6 && column.count >= 4 * column.words.size() && column.length.high < 20 &&
        (column.length.high > 1 || column.words.size() == 1) && is_printable(column)) {
      std::string words;
      for (const std::string& word : column.words) words += (words.empty() ? "" : " | ") + in_quotes(word);
      return words;
    }
    if (is_printable(column)) return "string " + length_of(column) + " of " + alphabet_text(column.letters);
    return "pattern \"[^ ]{" + std::to_string(column.length.low) + "," + std::to_string(column.length.high) + "}\"";
  }
  if (!column.is_whole) {
    const std::string most = std::to_string(column.decimals.high);
    return "real " + to_text(column.low) + ".." + to_text(column.high) + " digits " +
           (column.decimals.low == column.decimals.high ? most : std::to_string(column.decimals.low) + ".." + most);
  }
  return whole_numbers(column, own_line) + (in_series ? order_of(column) : "") + differing(name, column, own_line);
}

std::string DraftWriter::order_of(const Column& column) {
  constexpr std::size_t kEnoughSteps = 10;
  std::string text;
  const Integer choices = column.high.number - column.low.number + 1;
  const bool is_ordered =
      std::min(column.rises, column.falls) == 0 && std::max(column.rises, column.falls) >= kEnoughSteps;
  if (choices * 5 < static_cast<std::int64_t>(column.pairs) && claim(column, "distinct")) text += " distinct";
  if (is_ordered && claim(column, "ordered")) text += column.falls == 0 ? " sorted" : " descending";
  return text;
}

std::string DraftWriter::whole_numbers(const Column& column, std::size_t own_line) {
  const bool widens = bounds_ == Bounds::from_one;
  std::string low = bound_text(widens ? std::min<Integer>(column.low.number, 1) : column.low.number, -1);
  std::string high = bound_text(widens ? std::max<Integer>(column.high.number, -1) : column.high.number, 1);
  if (low == high) return low;
  if (const Bound bound = upper_bound(column); bound.field >= 0) {
    const Field& field = scope_[bound.field];
    const bool is_reached = highest(column) >= highest(*field.column) - highest(*field.column) / 10 + bound.offset;
    high = is_reached ? plus(field.name, bound.offset) : "min(" + plus(field.name, bound.offset) + ", " + high + ")";
  }
  for (std::size_t i = own_line; i < column.relations.size(); ++i) {
    const std::int64_t least = column.relations[i].difference.low;
    if (is_like(column, i) && (least == 0 || least == 1) && scope_[i].column->low.number + least >= column.low.number) {
      low = plus(scope_[i].name, least);
    }
  }
  return low + ".." + high;
}

// Whether both are plain numbers with ranges that overlap, seen often enough to be compared.
bool DraftWriter::is_like(const Column& column, std::size_t field) const {
  constexpr std::size_t kEnoughValues = 12;
  const Column* other = scope_[field].column;
  return other != nullptr && other->is_whole && !scope_[field].counts && !counts_.contains(&column) &&
         column.count >= kEnoughValues && column.low.number < other->high.number &&
         other->low.number < column.high.number;
}

// Two values that point at the same things may never be the same.
std::string DraftWriter::differing(const std::string& name, const Column& column, std::size_t own_line) {
  if (column.relations.size() <= own_line || upper_bound(column).field < 0) return "";
  const std::size_t last = column.relations.size() - 1;
  const Extent& difference = column.relations[last].difference;
  const bool differs = is_like(column, last) && difference.low < 0 && difference.high > 0 && claim(column, "differs");
  return differs ? " where " + name + " != " + scope_[last].name : "";
}

// The first field that the values reach, or stop just short of, at several of its own values.
DraftWriter::Bound DraftWriter::upper_bound(const Column& column) const {
  for (std::size_t i = 0; i < column.relations.size(); ++i) {
    const auto& [difference, met, is_length] = column.relations[i];
    const Field& field = scope_[i];
    if (field.column == nullptr || !field.column->is_whole || !points_at(column.relations[i])) continue;
    if (met.size() >= (field.counts ? 2 : 3) && field.column->low.number + difference.high < column.high.number) {
      return {static_cast<int>(i), difference.high};
    }
  }
  return {};
}

std::string DraftWriter::length_of(const Column& column) {
  for (std::size_t i = column.relations.size(); i-- > 0;) {
    if (column.relations[i].is_length && scope_[i].counts) return scope_[i].name;
  }
  return range_text(std::to_string(bounds_ == Bounds::from_one ? 1 : column.length.low),
                    short_number(Integer(column.length.high)));
}

std::string DraftWriter::extent_text(Extent extent) const {
  if (extent.low > extent.high) return "0..0";
  return std::to_string(bounds_ == Bounds::from_one ? std::min<std::int64_t>(extent.low, 1) : extent.low) + ".." +
         short_number(Integer(extent.high));
}

std::string DraftWriter::formula_text(const Formula& formula) const {
  const auto side = [&](int field) { return field < 0 ? std::to_string(formula.constant) : scope_[field].name; };
  if (formula.right < 0 && (formula.left < 0 || formula.constant == 0)) return side(formula.left);
  return side(formula.left) + formula.sign + side(formula.right);
}

std::string DraftWriter::new_name(const Column& column) {
  const auto count = counts_.find(&column);
  const std::string_view letters = count != counts_.end() ? (count->second ? "tT" : "nmqkhw")
                                   : is_text(column)      ? "sSz"
                                                          : "abcdefgpxy";
  for (std::size_t i = 0;; ++i) {
    std::string name = letters[i % letters.size()] + (i < letters.size() ? "" : std::to_string(i / letters.size() + 1));
    if (names_.insert(name).second) return name;
  }
}

// Without this, each of many cases could be as large as the largest.
void DraftWriter::limit_totals(const Field& field) {
  const Column& column = *field.column;
  if (depth_ != 1 || column.most_values < 2) return;
  if (field.counts && column.most_sum < column.most_values * highest(column) / 2) {
    totals_ += "require sum(" + field.name + ") <= " + short_number(Integer(column.most_sum)) + "\n";
  } else if (is_text(column) && column.most_letters < column.most_values * column.length.high / 8) {
    totals_ += "require sum(len(" + field.name + ")) <= " + short_number(Integer(column.most_letters)) + "\n";
  }
}

}  // namespace gavel::spec

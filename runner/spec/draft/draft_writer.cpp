#include "runner/spec/draft/draft_writer.hpp"

#include <algorithm>
#include <utility>
#include "runner/spec/draft/notation.hpp"

namespace gavel::spec {
namespace {

// Without a bound on a total that is this large, inputs could be far larger than any test.
constexpr std::int64_t kLargeTotal = 10'000;

// The names of values are other letters.
std::string index_name(std::size_t depth) { return depth == 0 ? "i" : depth == 1 ? "j" : "i" + std::to_string(depth); }

bool has_counts(const Layout& layout) {
  return std::ranges::any_of(layout, [](const Item& item) { return item.length != Item::Length::none; });
}

// Whether the values go up to the field, or to one less.
bool points_at(const Column::Comparison& comparison) {
  return comparison.difference.high == 0 || comparison.difference.high == -1;
}

std::int64_t highest(const Column& column) { return column.high.floor().clamped(); }

}  // namespace

DraftWriter::DraftWriter(const Layout& layout, Survey& survey) : layout_(layout), survey_(survey) {
  find_counts(layout, {});
}

void DraftWriter::find_counts(std::span<const Item> layout, std::vector<const Column*> scope) {
  for (const Item& item : layout) {
    for (std::size_t i = 0; item.kind == Item::Kind::line && i <= item.fields; ++i) {
      const Column& column = survey_.column(item, i);
      for (std::size_t field = 0; field < column.comparisons.size(); ++field) {
        const Column::Comparison& comparison = column.comparisons[field];
        const bool is_bound =
            column.count > 2 * scope[field]->count && points_at(comparison) && comparison.met.size() > 2;
        if (is_text(column) ? comparison.is_length : is_bound) counts_.emplace(scope[field], false);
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

std::string DraftWriter::write(const Options& options) {
  options_ = options;
  limits_.clear();
  lists_.clear();
  offered_.clear();
  names_.clear();
  text_.clear();
  totals_.clear();
  block(layout_);
  return text_ + totals_;
}

std::string DraftWriter::key_of(const Column& column, const std::string& what) {
  return std::to_string(numbers_.emplace(&column, numbers_.size()).first->second) + " " + what;
}

bool DraftWriter::claim(const Column& column, const std::string& what, bool is_sure) {
  if (!is_sure && options_.bounds == Bounds::beyond) return false;
  return options_.claims.contains(offered_.emplace_back(key_of(column, what)));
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
        // A value's place among those of its kind is not its pass.
        const std::string index = std::exchange(index_, "");
        emit("  " + in_quotes(key) + (kind->fields > 1 ? ", " : "") + fields(*kind, 1));
        index_ = index;
        scope_.resize(outside);
      }
    } else {
      std::string line = fields(item, 0);
      if (item.length != Item::Length::none) line += (line.empty() ? "" : ", ") + array(item);
      emit(line.empty() ? "\"\"" : line);
      if (item.length == Item::Length::counted) require_total(survey_.column(item, item.fields));
    }
  }
  scope_.resize(in_scope);
}

void DraftWriter::repeat(const Item& item) {
  const bool is_counted = item.length == Item::Length::counted;
  const bool is_one_line = item.body.size() == 1 && item.body[0].kind == Item::Kind::line && !has_counts(item.body);
  const std::string outer_index = std::exchange(index_, "");
  if (is_counted && is_one_line && (graph(item) || grid(item))) {
    index_ = outer_index;
    return;
  }
  const std::string count = is_counted ? formula_text(item.count) : "";
  if (depth_ == 0) {
    passes_ = count;
    most_passes_ = survey_.lengths(item).high;
  }
  // The header comes last, as the body shows whether it needs an index.
  const bool outer_uses_index = std::exchange(uses_index_, false);
  const std::string before = std::exchange(text_, "");
  if (is_counted) index_ = index_name(depth_);
  ++depth_;
  block(item.body);
  --depth_;
  const std::string body = std::exchange(text_, before);
  if (is_counted) {
    emit("repeat " + (uses_index_ ? index_ + " in 1.." : "") + count + ":");
  } else {
    emit("repeat " + extent_text(survey_.lengths(item)) + " until " + (item.key.empty() ? "end" : in_quotes(item.key)) +
         ":");
  }
  text_ += body;
  index_ = outer_index;
  uses_index_ = outer_uses_index;
  for (const Item& line : item.body) {
    for (std::size_t i = 0; is_counted && line.kind == Item::Kind::line && i < line.fields; ++i)
      lists_[&survey_.column(line, i)].second = count;
  }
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
    return field < tail.comparisons.size() && scope_[field].column != nullptr &&
           std::max(tail.comparisons[field].difference.high, head.comparisons[field].difference.high) == first - 1;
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
  const bool is_ordered =
      head.comparisons.size() > scope_.size() && head.comparisons[scope_.size()].difference.low >= 0;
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
  const std::string width = row.length.low == row.length.high && counted_length(row).empty()
                                ? std::to_string(row.length.low)
                                : counted_length(row);
  if (row.count == 0 || !is_text(row) || !is_printable(row) || width.empty() || row.length.high < 2 ||
      row.letters.count() > kMostGridLetters) {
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
    if (claim(row, "area", row.most_letters > kLargeTotal))
      emit("require (" + rows + ") * " + width + " <= " + short_number(Integer(row.most_letters)));
  }
  return true;
}

std::string DraftWriter::fields(const Item& line, std::size_t from) {
  std::string text;
  for (std::size_t i = from; i < line.fields; ++i) {
    const Column& column = survey_.column(line, i);
    const Field field{new_name(column), &column, counts_.contains(&column)};
    const std::string range = values(field, depth_ > 0 && !field.counts);
    lists_[&column].first = field.name;
    text += (text.empty() ? "" : ", ") + (range.starts_with('"') && column.words.size() == 1 ? "" : field.name + ": ") +
            range;
    scope_.push_back(field);
    limit_totals(field);
  }
  return text;
}

std::string DraftWriter::array(const Item& line) {
  const Column& column = survey_.column(line, line.fields);
  const Field field{new_name(column), &column};
  const bool is_open = line.length == Item::Length::open;
  const std::string length = is_open ? extent_text(survey_.lengths(line)) : formula_text(line.count);
  const std::int64_t first = column.low.number.clamped();
  if (!is_open && column.is_whole && column.pairs > 4 && (first == 0 || first == 1) && claim(column, "permutation")) {
    return field.name + ": permutation " + length + (first == 0 ? " from 0" : "");
  }
  if (!is_open && depth_ == 1 && line.count.left >= 0 && scope_[line.count.left].column->most_values == 1 &&
      !passes_.empty() && column.most_values < most_passes_ * highest(*scope_[line.count.left].column) / 2) {
    limit_total(column, "(" + passes_ + ") * (" + length + ")", column.most_values);
  }
  const std::string outer_index = std::exchange(index_, is_open ? "" : index_name(depth_));
  const bool outer_uses_index = std::exchange(uses_index_, false);
  const std::string range = values(field, true);
  const std::string indices = uses_index_ ? index_ + " in 1.." + length : length;
  index_ = outer_index;
  uses_index_ = outer_uses_index;
  if (!is_open) lists_[&column] = {field.name, length};
  return field.name + "[" + indices + "]: " + range;
}

void DraftWriter::require_total(const Column& column) {
  if (!column.is_whole || is_text(column) || !lists_.contains(&column)) return;
  std::map<std::string, std::string> signs;  // by term
  for (const Relation& relation : relations_of(column.totals, Measure::number)) {
    if (relation.kind == Relation::Kind::differs || !relation.is_sure || relation.term.formula != "y") continue;
    const std::string term = term_text(relation.term);
    const std::string sign = relation.kind == Relation::Kind::at_most ? " <= " : " >= ";
    if (claim(column, "sum" + sign + term)) signs[term] = signs.contains(term) ? " == " : sign;
  }
  // How a sum compares with its count follows from the range.
  signs.erase(lists_[&column].second);
  for (const auto& [term, sign] : signs) emit("require sum(" + lists_[&column].first + ")" + sign + term);
}

std::string DraftWriter::extent_text(Extent extent) const {
  if (extent.low > extent.high) return "0..0";
  return std::to_string(options_.bounds == Bounds::seen ? extent.low : std::min<std::int64_t>(extent.low, 1)) + ".." +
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

void DraftWriter::limit_total(const Column& column, const std::string& total, std::int64_t most) {
  if (claim(column, "total", most > kLargeTotal))
    totals_ += "require " + total + " <= " + short_number(Integer(most)) + "\n";
}

// Without this, each of many cases could be as large as the largest.
void DraftWriter::limit_totals(const Field& field) {
  const Column& column = *field.column;
  if (depth_ != 1 || column.most_values < 2) return;
  if (field.counts && column.most_sum < column.most_values * highest(column) / 2) {
    limit_total(column, "sum(" + field.name + ")", column.most_sum);
  } else if (is_text(column) && column.most_letters < column.most_values * column.length.high / 8) {
    limit_total(column, "sum(len(" + field.name + "))", column.most_letters);
  }
}

}  // namespace gavel::spec

#include "runner/spec/shrink/mutate.hpp"

#include <algorithm>

#include "runner/spec/generate/shapes.hpp"
#include "runner/spec/shrink/removals.hpp"
#include "runner/spec/shrink/replay.hpp"

namespace gavel::spec {
namespace {

using StepParts = std::vector<std::size_t>;  // of parts

// Half the time all of them, and else a run of any length.
std::pair<std::size_t, std::size_t> any_run(std::size_t size, Random& random) {
  if (random.percent(50)) return {0, size};
  const auto length = static_cast<std::size_t>(
      std::max<std::int64_t>(span_at(static_cast<std::int64_t>(size), random.between(1, 100)), 1));
  const auto first = static_cast<std::size_t>(random.below(size - length + 1));
  return {first, first + length};
}

// `items` is a list of numbers, or a string.
template <typename Items>
void rearrange(Items& items, Random& random) {
  const auto [first, last] = any_run(items.size(), random);
  const auto begin = items.begin() + static_cast<std::ptrdiff_t>(first);
  const auto end = items.begin() + static_cast<std::ptrdiff_t>(last);
  const int way = random.below(4);
  if (way == 0) std::sort(begin, end);
  if (way == 1 || (way == 0 && random.percent(50))) std::reverse(begin, end);
  if (way == 2) std::fill(begin, end, random.pick(items));
  if (way != 3) return;
  const std::size_t period = 1 + random.below(std::min<std::size_t>(last - first, 1000));
  for (std::size_t i = first + period; i < last; ++i) items[i] = items[i - period];
}

void change_values(std::vector<Integer>& values, const Step& step, Random& random) {
  const auto [first, last] = any_run(values.size(), random);
  const int way = random.below(6);
  const int shift = random.pick({-2, -1, 1, 2});
  const Expression& bound = shift < 0 ? step.low : step.high;
  for (std::size_t i = first; i < last; ++i) {
    if (way <= 1) values[i] = values[i] + shift;
    if (way == 2) values[i] = shift < 0 ? values[i] / 2 : values[i] * 2;
    if (way == 3 && bound.op == Op::constant) values[i] = bound.constant.floor();
    if (way == 4) values[i] = values[i] + uniform(random, -3, 3);
    if (way == 5) values[i] = values[i] * uniform(random, 0, 200) / 100;
  }
}

void edit_column(const Anatomy& anatomy, const StepParts& column, bool may_grow, Random& random, Edit& edit) {
  const Step& step = *anatomy.parts[column.front()].step;
  if (step.kind == Step::Kind::text || step.kind == Step::Kind::pattern) {
    const auto [first, last] = any_run(column.size(), random);
    for (std::size_t i = first; i < last; ++i) {
      std::string text(anatomy.token(column[i]));
      if (text.empty()) continue;
      if (step.kind == Step::Kind::text && random.percent(50)) {
        const char letter = random.pick(usable(step.characters));
        text[random.below(text.size())] = letter;
      } else {
        rearrange(text, random);
      }
      edit.tokens[column[i]] = std::move(text);
    }
    return;
  }
  int digits = 0;
  for (const std::size_t part : column) digits = std::max(digits, parse_decimal(anatomy.token(part)).scale);
  std::vector<Integer> values;
  values.reserve(column.size());
  for (const std::size_t part : column) values.push_back(parse_decimal(anatomy.token(part)).floor(digits));
  !may_grow || (values.size() > 1 && random.percent(50)) ? rearrange(values, random)
                                                         : change_values(values, step, random);
  for (std::size_t i = 0; i < column.size(); ++i)
    edit.tokens.emplace_hint(edit.tokens.end(), column[i], to_text(Value::real(values[i], digits)));
}

Integer other_number(const Integer& value, const Integer& neighbour, const std::vector<Integer>& constants,
                     Random& random) {
  const int shift = random.pick({0, 0, -1, 1});
  const int way = random.below(constants.empty() ? 7 : 9);
  if (way <= 1) return value + random.pick({-2, -1, -1, 1, 1, 2});
  if (way == 2) return neighbour + shift;
  if (way == 3) return random.pick({value * 2, value / 2, value * 10, value / 10, -value});
  // Writing moves these to the ends of the range.
  if (way == 4) return random.pick({Integer::kLarge, -Integer::kLarge});
  if (way == 5) return random.between(-1, 10);
  if (way == 6) return uniform(random, 0, std::min(magnitude(value).clamped(), Integer::kLarge / 4) * 2);
  return random.pick(constants) + shift;
}

std::string other_text(std::string text, std::string_view neighbour, const std::string& letters, Random& random) {
  if (text.empty() || letters.empty()) return std::string(neighbour);
  const std::size_t at =
      random.percent(30) ? random.pick<std::size_t>({0, text.size() - 1}) : random.below(text.size());
  const char letter = random.percent(50) ? random.pick(letters) : random.pick(text);
  const std::size_t length = 1 + random.below(random.percent(60) ? 1 : text.size() - at);
  const int way = random.below(8);
  if (way <= 1) text[at] = letter;
  if (way == 2) text.insert(at + random.below(2), 1, letter);
  if (way == 3) text.erase(at, length);
  if (way == 4) text.insert(at, text.substr(at, length));
  if (way == 5) text = text.substr(at, 1 + random.below(text.size() - at));
  if (way == 7) std::swap(text[at], text[(at + 1) % text.size()]);
  return way == 6 ? std::string(neighbour) : text;
}

std::string with_word(std::string text, const std::string& word, Random& random) {
  const std::size_t at = random.below(text.size() + 1);
  return text.replace(at, random.percent(50) ? word.size() : 0, word);
}

// `neighbours` are the values of one step, which may be its own.
void edit_value(const Anatomy& anatomy, std::size_t part, const StepParts& neighbours, const Constants& constants,
                Random& random, Edit& edit) {
  const Step& step = *anatomy.parts[part].step;
  const std::string_view token = anatomy.token(part);
  const std::size_t other = random.pick(neighbours);
  const bool is_alike = anatomy.parts[other].step->kind == step.kind;
  const std::string_view neighbour = is_alike ? anatomy.token(other) : token;
  if (step.kind == Step::Kind::text || step.kind == Step::Kind::pattern) {
    const std::string letters =
        step.kind == Step::Kind::text ? usable(step.characters) : std::string(neighbour) + "0123456789";
    std::string text(token);
    const int way = random.below(constants.words.empty() ? 1 : 5);
    if (way == 3) text = random.pick(constants.words);
    if (way == 4) text = with_word(std::move(text), random.pick(constants.words), random);
    // What is nearly a word is as worth trying as the word.
    if (way < 3 || random.percent(40)) text = other_text(std::move(text), neighbour, letters, random);
    edit.tokens[part] = std::move(text);
  } else if (is_alike && random.percent(10)) {
    edit.tokens = {{part, std::string(neighbour)}, {other, std::string(token)}};
  } else {
    const Value value = parse_decimal(token);
    const Integer units =
        other_number(value.number, parse_decimal(neighbour).floor(value.scale), constants.numbers, random);
    edit.tokens[part] = to_text(Value::real(units, value.scale));
  }
}

// Of a few of the things that the part counts, if it counts any.
std::optional<Edit> any_removal(const Anatomy& anatomy, std::size_t part, Random& random) {
  const Items items(anatomy, part);
  if (items.size() < 2) return std::nullopt;
  const std::size_t from = random.below(items.size());
  const std::size_t length = 1 + random.below(random.percent(50) ? 1 : items.size() - from);
  return items.without(from, from + length, Items::Way::renumber);
}

// The first valid input that one of a few edits gives. Each is made from the values of every step.
std::optional<std::string> first_edited(
    const Description& description, std::string input,
    const std::function<Edit(const Anatomy&, const std::vector<StepParts>& columns)>& next_edit) {
  constexpr int kTries = 6;
  Anatomy anatomy{std::move(input), {}};
  if (validate(description, anatomy.text, {Spacing::loose, &anatomy.parts})) return std::nullopt;
  std::vector<StepParts> columns(description.step_count);
  for (std::size_t part = 0; part < anatomy.parts.size(); ++part) {
    if (anatomy.parts[part].kind == Part::Kind::value) columns[anatomy.parts[part].step->number].push_back(part);
  }
  std::erase(columns, StepParts());
  for (int tries = 0; tries < kTries && !columns.empty(); ++tries) {
    const Edit edit = next_edit(anatomy, columns);
    if (edit.tokens.empty() && edit.dropped.empty()) continue;
    std::optional<std::string> changed = replay(description, anatomy, edit);
    if (changed && *changed != anatomy.text && !validate(description, *changed)) return changed;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> mutate(const Description& description, std::string input, std::uint64_t seed,
                                  bool may_grow) {
  Random random(Random(seed).next());
  return first_edited(description, std::move(input), [&](const Anatomy& anatomy, std::vector<StepParts> columns) {
    const auto use_of = [&](const StepParts& column) { return anatomy.parts[column.front()].step->hints.use; };
    if (!may_grow) std::erase_if(columns, [&](const StepParts& column) { return use_of(column) != Hints::Use::value; });
    Edit edit;
    if (columns.empty()) return edit;
    const StepParts& column = columns[random.below(columns.size())];
    // Another count changes everything after it.
    if (use_of(column) < Hints::Use::count || columns.size() == 1 || random.percent(25))
      edit_column(anatomy, column, may_grow, random, edit);
    return edit;
  });
}

std::optional<std::string> nudge(const Description& description, std::string input, const Constants& constants,
                                 std::uint64_t seed) {
  Random random(Random(seed).next());
  return first_edited(description, std::move(input),
                      [&](const Anatomy& anatomy, const std::vector<StepParts>& columns) {
                        const StepParts& column = columns[random.below(columns.size())];
                        const std::size_t part =
                            random.percent(30) ? random.pick({column.front(), column.back()}) : random.pick(column);
                        Edit edit;
                        if (anatomy.parts[part].step->hints.use >= Hints::Use::count && random.percent(60)) {
                          edit = any_removal(anatomy, part, random).value_or(edit);
                        } else if (column.size() > 1 && random.percent(25)) {
                          edit_column(anatomy, column, true, random, edit);
                        } else {
                          edit_value(anatomy, part, random.percent(50) ? column : columns[random.below(columns.size())],
                                     constants, random, edit);
                        }
                        return edit;
                      });
}

}  // namespace gavel::spec

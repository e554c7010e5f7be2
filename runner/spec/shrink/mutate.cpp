#include "runner/spec/shrink/mutate.hpp"

#include <algorithm>

#include "runner/spec/generate/shapes.hpp"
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
  const int nudge = random.pick({-2, -1, 1, 2});
  const Expression& bound = nudge < 0 ? step.low : step.high;
  for (std::size_t i = first; i < last; ++i) {
    if (way <= 1) values[i] = values[i] + nudge;
    if (way == 2) values[i] = nudge < 0 ? values[i] / 2 : values[i] * 2;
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

}  // namespace

std::optional<std::string> mutate(const Description& description, std::string input, std::uint64_t seed,
                                  bool may_grow) {
  constexpr int kTries = 6;
  Anatomy anatomy{std::move(input), {}};
  if (validate(description, anatomy.text, {Spacing::loose, &anatomy.parts})) return std::nullopt;
  std::vector<StepParts> columns(description.step_count);
  for (std::size_t part = 0; part < anatomy.parts.size(); ++part) {
    if (anatomy.parts[part].kind == Part::Kind::value) columns[anatomy.parts[part].step->number].push_back(part);
  }
  std::erase_if(columns, [&](const StepParts& column) {
    return column.empty() || (!may_grow && anatomy.parts[column.front()].step->hints.use != Hints::Use::value);
  });
  Random random(Random(seed).next());
  for (int tries = 0; tries < kTries && !columns.empty(); ++tries) {
    const StepParts& column = columns[random.below(columns.size())];
    // Another count changes everything after it.
    if (anatomy.parts[column.front()].step->hints.use >= Hints::Use::count && columns.size() > 1 && random.percent(75))
      continue;
    Edit edit;
    edit_column(anatomy, column, may_grow, random, edit);
    std::optional<std::string> changed = replay(description, anatomy, edit);
    if (changed && *changed != anatomy.text && !validate(description, *changed)) return changed;
  }
  return std::nullopt;
}

}  // namespace gavel::spec

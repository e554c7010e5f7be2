#include "runner/spec/generate/forecast.hpp"

#include <algorithm>
#include <utility>

namespace gavel::spec {
namespace {

std::int64_t shortest_match(const Pattern& pattern) {
  if (pattern.kind == Pattern::Kind::character) return 1;
  std::int64_t length = pattern.kind == Pattern::Kind::choice ? Integer::kLarge : 0;
  for (const Pattern& part : pattern.parts) {
    const std::int64_t own = shortest_match(part);
    length = pattern.kind == Pattern::Kind::choice ? std::min(length, own) : bounded_sum(length, own);
  }
  return pattern.kind == Pattern::Kind::repeat ? bounded_product(length, pattern.fewest) : length;
}

}  // namespace

std::int64_t bounded_sum(std::int64_t a, std::int64_t b) {
  return std::clamp(a + b, -Integer::kLarge, Integer::kLarge);
}

std::int64_t bounded_product(std::int64_t a, std::int64_t b) { return (Integer(a) * b).clamped(); }

Value text_of_length(std::int64_t length) {
  Value text{Integer(length)};
  text.kind = Value::Kind::text;
  return text;
}

Forecast::~Forecast() {
  for (auto entry = before_.rbegin(); entry != before_.rend(); ++entry)
    memory_[entry->first] = std::move(entry->second);
}

void Forecast::assume(int variable, Value value) {
  if (variable >= 0) before_.emplace_back(variable, std::exchange(memory_[variable], std::move(value)));
}

std::int64_t Forecast::amount(const Expression& expression, std::int64_t otherwise) {
  const Value value = expression ? memory_.evaluate(expression) : Value();
  return value.is_number() ? value.ceiling().clamped() : otherwise;
}

void Forecast::add(const Block& block, std::size_t from) {
  for (std::size_t i = from; i < block.size(); ++i) add(block[i]);
}

void Forecast::add(const Step& step) {
  ++memory_.work;
  if (step.is_value()) return add_value(step);
  if (step.is_loop()) return add_loop(step);
  if (step.kind == Step::Kind::literal || step.kind == Step::Kind::line_end)
    cost[0] = bounded_sum(cost[0], lengths_ == Lengths::shortest ? shortest(step) : 1);
  if (step.kind == Step::Kind::either) add(step.body[0]);
  if (step.kind == Step::Kind::group) add(step.body);
  if (step.kind == Step::Kind::branch) add(memory_.holds(step.value) ? step.body : step.other);
  if (step.kind != Step::Kind::set) return;
  if (step.hints.budgets == 0) return assume(step.variable, memory_.evaluate(step.value));
  const std::int64_t term = amount(step.value.operands[step.value.operands[0].variable == step.variable ? 1 : 0], 0);
  for (std::size_t i = 0; i < kMostBudgets; ++i) {
    if ((step.hints.budgets >> i & 1U) != 0) cost[1 + i] = bounded_sum(cost[1 + i], term);
  }
}

// A field comes with the space or the line end that follows it.
std::int64_t Forecast::shortest(const Step& step) {
  if (step.kind == Step::Kind::line_end) return 0;
  const std::int64_t space = step.is_field ? 1 : 0;
  if (step.kind == Step::Kind::literal) return memory_.evaluate(step.value).number.clamped() + space;
  if (step.pattern) return bounded_sum(shortest_match(*step.pattern), space);
  if (step.kind == Step::Kind::text) return bounded_sum(std::max<std::int64_t>(amount(step.low, 0), 0), space);
  const Value low = memory_.evaluate(step.low);
  const Value high = memory_.evaluate(step.high);
  if (!low.is_number() || !high.is_number() || step.notation == Step::Notation::scientific) return 1 + space;
  const Integer nearest_zero = std::max(low.floor(), std::min(Integer(0), high.ceiling()));
  // Most of many distinct values, or of a graph's vertices, are nearly as long as their number.
  const Integer choices = step.end != 0 ? high.floor() : Integer(step.hints.distinct ? passes_ : 1);
  const auto digits =
      static_cast<std::int64_t>(std::max<std::size_t>({nearest_zero.digits(), (choices / 10).digits(), 1}));
  return bounded_sum(digits + space, amount(step.pads ? step.most_digits : step.fewest_digits, 0));
}

void Forecast::add_value(const Step& step) {
  // A number that may be longer than this need not be.
  constexpr std::size_t kUsualDigits = 20;
  std::int64_t bytes = 1;
  if (step.kind == Step::Kind::text || step.kind == Step::Kind::pattern) {
    bytes = std::max<std::int64_t>(amount(step.low, 1), 0);
    assume(step.variable, text_of_length(bytes));
  } else {
    Value lowest = memory_.evaluate(step.low);
    const std::size_t digits = std::max(lowest.number.digits(), memory_.evaluate(step.high).number.digits());
    bytes = static_cast<std::int64_t>(std::min(digits, kUsualDigits));
    if (!lowest.number.is_small() && lowest.number.sign() < 0) lowest = Integer(0);
    for (const Condition& condition : step.hints.conditions) {
      if (!condition.is_bound || condition.unless || condition.test.op < Op::equal) continue;
      Value bound = memory_.evaluate(condition.test.operands[1]);
      if (compare_values(bound, lowest) > 0) lowest = std::move(bound);
    }
    assume(step.variable, std::move(lowest));
  }
  cost[0] =
      bounded_sum(cost[0], lengths_ == Lengths::shortest ? shortest(step) : bounded_sum(bytes, step.is_field ? 1 : 0));
}

void Forecast::add_loop(const Step& step) {
  const bool is_counted = step.kind == Step::Kind::repeat;
  const std::int64_t passes = std::max<std::int64_t>(amount(is_counted ? step.value : step.low, 1), 0);
  // The last index gives the widest ranges, and the middle one the average.
  assume(step.variable, Integer(bounded_sum(amount(step.low, 0), (passes - 1) / (lengths_ == Lengths::usual ? 1 : 2))));
  const std::int64_t outer_passes = std::exchange(passes_, passes);
  const Cost outside = std::exchange(cost, {});
  add(step.other);
  add(step.body);
  passes_ = outer_passes;
  for (std::size_t i = 0; i < cost.size(); ++i) {
    const bool carries_over = i == 0 || (step.hints.budgets >> (i - 1) & 1U) != 0;
    cost[i] = bounded_sum(outside[i], carries_over ? bounded_product(cost[i], passes) : 0);
  }
}

}  // namespace gavel::spec

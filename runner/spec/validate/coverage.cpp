#include "runner/spec/validate/coverage.hpp"

#include <algorithm>

#include "runner/spec/language/memory.hpp"
#include "runner/spec/validate/reader.hpp"

namespace gavel::spec {
namespace {

bool is_near(const Value& value, const Value& bound, const Value& other) {
  constexpr int kHitExactly = 100;
  const auto distance = [&](const Value& to) {
    Value difference = calculate('-', bound, to);
    difference.number = magnitude(difference.number);
    return difference;
  };
  Value room = distance(other);
  if (value.kind == Value::Kind::real) return compare_values(calculate('*', distance(value), Integer(100)), room) <= 0;
  if (magnitude(bound.floor()) <= kHitExactly) return value.number == bound.floor();
  return distance(value).floor() * 10 <= std::min(room.floor(), magnitude(bound.floor()));
}

}  // namespace

// Watches the reading of one input.
class Coverage::Watcher {
 public:
  explicit Watcher(const Description& description)
      : description_(description), records_(2 * (description.step_count + kMostBudgets)) {}

  void see(const Step& step, const Value& read, Memory& memory) {
    if (step.kind == Step::Kind::input_end) return see_sums(memory);
    if (step.kind == Step::Kind::pattern || step.end != 0) return;
    if (step.kind == Step::Kind::text && step.high.constant.number == Pattern::kAny) return;
    Value low = memory.evaluate(step.low);
    Value high = memory.evaluate(step.high);
    narrow_by_conditions(step, low, high);
    if (compare_values(low, high).value_or(0) >= 0) return;
    const bool is_text = step.kind == Step::Kind::text;
    const Value value = is_text                         ? Value(read.number)
                        : step.kind == Step::Kind::real ? Value::real(read.number, read.scale)
                                                        : read;
    for (const bool upper : {false, true}) {
      Record& record = records_[2 * step.number + (upper ? 1 : 0)];
      if (!record.nearest.exists()) {
        record = {step.place, name_of(step)};
        if ((upper ? step.high : step.low).op == Op::constant) record.limit = upper ? high : low;
      }
      note(record, upper, value);
      record.is_reached = record.is_reached || (upper ? is_near(value, high, low) : is_near(value, low, high));
    }
  }

  static void note(Record& record, bool upper, const Value& value) {
    if (compare_values(value, record.nearest).value_or(upper ? 1 : -1) * (upper ? 1 : -1) > 0) record.nearest = value;
  }

  const std::vector<Record>& records() const { return records_; }

 private:
  static std::string name_of(const Step& step) {
    return (step.kind == Step::Kind::text ? "the length of " : "") + (step.words.empty() ? "a value" : step.words);
  }

  // A subtask's bounds are conditions.
  static void narrow_by_conditions(const Step& step, Value& low, Value& high) {
    for (const Condition& condition : step.hints.conditions) {
      if (!condition.is_bound || condition.unless || condition.test.operands[1].op != Op::constant) continue;
      const Op op = condition.test.op;
      const int strictness = step.kind == Step::Kind::real ? 0
                             : op == Op::less              ? -1
                                                           : static_cast<int>(op == Op::greater);
      const Value bound = calculate('+', condition.test.operands[1].constant, Integer(strictness));
      if (op <= Op::equal && compare_values(bound, high) < 0) high = bound;
      if (op >= Op::equal && compare_values(bound, low) > 0) low = bound;
    }
  }

  // Only those over the whole input.
  void see_sums(Memory& memory) {
    for (std::size_t i = 0; i < description_.budgets.size(); ++i) {
      const Budget& budget = description_.budgets[i];
      const auto start = std::ranges::find(description_.steps, budget.variable, &Step::variable);
      if (start == description_.steps.end() || budget.limit.op != Op::constant || !memory[budget.variable].is_number())
        continue;
      const Value& sum = memory[budget.variable];
      records_[2 * (description_.step_count + i) + 1] = {start->place, description_.variables[budget.variable].name,
                                                         budget.limit.constant, sum,
                                                         is_near(sum, budget.limit.constant, Integer(0))};
    }
  }

  const Description& description_;
  std::vector<Record> records_;
};

Coverage::Bounds Coverage::add(std::string_view input) {
  Watcher watcher(description_);
  Reading reading{Spacing::loose};
  reading.watch = [&](const Step& step, const Value& read, Memory& memory) { watcher.see(step, read, memory); };
  if (validate(description_, input, reading)) return {};
  Bounds reached;
  for (std::size_t bound = 0; bound < watcher.records().size(); ++bound) {
    const Record& seen = watcher.records()[bound];
    if (!seen.nearest.exists()) continue;
    Record& record = records_.emplace(bound, seen).first->second;
    Watcher::note(record, is_upper(bound), seen.nearest);
    record.is_reached = record.is_reached || seen.is_reached;
    if (seen.is_reached) reached.insert(bound);
  }
  return reached;
}

Coverage::Bounds Coverage::missed() const {
  Bounds bounds;
  for (const auto& [bound, record] : records_) {
    if (!record.is_reached) bounds.insert(bound);
  }
  return bounds;
}

std::string Coverage::words_for(std::size_t bound) const {
  const Record& record = records_.at(bound);
  std::string words = record.name + " at its " + (is_upper(bound) ? "upper" : "lower") + " bound";
  if (!record.limit.exists()) return words;
  return words + " " + for_message(record.limit) + " (the " + (is_upper(bound) ? "greatest" : "least") + " is " +
         for_message(record.nearest) + ")";
}

}  // namespace gavel::spec

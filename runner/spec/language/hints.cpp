#include "runner/spec/language/hints.hpp"

#include <algorithm>
#include <map>

#include "runner/spec/language/conditions.hpp"

namespace gavel::spec {
namespace {

using Use = Hints::Use;

// No input lists more things than this.
constexpr std::int64_t kLargestRange = 10'000'000;

template <typename Test>
bool any_step(const Block& block, const Test& test) {
  bool found = false;
  for_each_step(block, [&](const Step& step) { found = found || test(step); });
  return found;
}

void note_kept_elements(Description& description) {
  const auto note = [&](const Expression& part) {
    if (part.variable >= 0 && part.op != Op::variable) description.variables[part.variable].keeps_elements = true;
    if (part.op != Op::unique) return false;
    for (const Expression& array : part.operands) description.variables[array.variable].keeps_elements = true;
    return false;
  };
  for_each_step(description.steps, [&](const Step& step) {
    for (const Expression* each : {&step.value, &step.low, &step.high, &step.fewest_digits, &step.most_digits}) {
      any_part(*each, note);
    }
    for (const Expression& index : step.index) any_part(index, note);
  });
}

class Uses {
 public:
  explicit Uses(Description& description) : steps_(description.steps), uses_(description.variables.size()) {}

  void work_out() {
    // Each round follows one more link, from a variable to those that it is made from.
    for (int round = 0; round < 4; ++round) look_at(steps_, false);
    for_each_step(steps_, [&](Step& step) {
      if (step.kind != Step::Kind::integer) return;
      step.hints.use = uses_[step.variable];
      const bool is_huge = step.high.op == Op::constant && step.high.constant.floor() > kLargestRange;
      if (step.hints.use == Use::range && is_huge) step.hints.use = Use::value;
    });
  }

 private:
  void raise(const Expression& expression, Use use) {
    for (const int index : variables_in(expression)) uses_[index] = std::max(uses_[index], use);
  }

  bool varies_in_length(const Step& step) const {
    if (step.kind == Step::Kind::integer) return uses_[step.variable] >= Use::count;
    return step.kind == Step::Kind::loop || (step.pattern && step.hints.spends) ||
           (step.kind == Step::Kind::text && !same(step.low, step.high));
  }

  void look_at(const Block& block, bool in_loop) {
    for (const Step& step : block) {
      const bool counts = step.variable >= 0 && uses_[step.variable] >= Use::count;
      if (step.kind == Step::Kind::repeat) {
        const bool has_counts = any_step(step.body, [&](const Step& inner) { return varies_in_length(inner); });
        raise(step.value, has_counts ? Use::cases : Use::count);
        if (step.graph) raise(step.graph->vertices, Use::count);
      } else if (step.kind == Step::Kind::text || step.kind == Step::Kind::loop) {
        raise(step.low, Use::count);
        raise(step.high, Use::count);
      } else if (step.kind == Step::Kind::set && counts) {
        raise(step.value, Use::count);
      } else if (step.kind == Step::Kind::integer) {
        if (counts) raise(step.low, Use::count);
        if (counts || in_loop) raise(step.high, Use::range);
      }
      look_at(step.body, in_loop || step.is_loop());
      look_at(step.other, in_loop);
    }
  }

  Block& steps_;
  std::vector<Use> uses_;
};

// The variable v, if the expression is v plus or minus a constant.
int linear_variable(const Expression& expression) {
  if (expression.op == Op::variable) return expression.variable;
  if (expression.op != Op::arithmetic || (expression.sign != '+' && expression.sign != '-')) return -1;
  if (expression.operands[1].op == Op::constant) return linear_variable(expression.operands[0]);
  return expression.sign == '+' && expression.operands[0].op == Op::constant ? linear_variable(expression.operands[1])
                                                                             : -1;
}

// Finds what counts each loop, and which values point at the things that are counted.
void find_owners(Block& steps) {
  std::map<int, int> counter_of;  // of a loop's index, or of a variable that points at something
  std::map<int, int> first_of;
  for_each_step(steps, [&](const Step& step) {
    if (step.kind == Step::Kind::repeat) counter_of[linear_variable(step.value)] = -1;
  });
  const std::map<int, int> counts = counter_of;
  counter_of.clear();
  const auto pointed_at = [&](const Expression& bound) {
    const int index = linear_variable(bound);
    return counter_of.count(index) > 0 ? counter_of[index] : index;
  };
  for_each_step(steps, [&](Step& step) {
    Hints& hints = step.hints;
    if (step.kind == Step::Kind::repeat) hints.owner = linear_variable(step.value);
    if (step.kind == Step::Kind::text && same(step.low, step.high)) hints.owner = linear_variable(step.low);
    if (step.kind == Step::Kind::integer && counts.count(step.variable) == 0) {
      hints.owner = pointed_at(step.high);
      hints.first = step.low.op == Op::constant ? static_cast<int>(step.low.constant.number.sign() > 0)
                                                : first_of[linear_variable(step.low)];
      first_of[step.variable] = hints.first;
    }
    if (step.variable < 0 || step.kind == Step::Kind::forget) return;
    counter_of.erase(step.variable);
    if (hints.owner >= 0) counter_of[step.variable] = hints.owner;
  });
}

void share_budgets(Description& description) {
  for_each_step(description.steps, [&](Step& loop) {
    if (!loop.is_loop()) return;
    unsigned restarted = 0;
    for_each_step(loop.body, [&](const Step& step) {
      const bool is_set = step.kind == Step::Kind::set;
      const bool is_count = step.kind == Step::Kind::integer && step.hints.use >= Use::count;
      const bool is_free =
          step.kind == Step::Kind::loop || step.kind == Step::Kind::text || step.kind == Step::Kind::pattern;
      const bool is_long = step.kind == Step::Kind::integer && !step.high.constant.number.is_small();
      loop.hints.spends = loop.hints.spends || is_count || is_free || is_long || step.hints.spends;
      if (is_set) loop.hints.budgets |= step.hints.budgets;
      for (std::size_t i = 0; i < description.budgets.size() && is_set && step.hints.budgets == 0; ++i) {
        if (description.budgets[i].variable == step.variable) restarted |= 1U << i;
      }
    });
    loop.hints.budgets &= ~restarted;
  });
}

}  // namespace

void add_hints(Description& description) {
  bring_checks_forward(description);
  for_each_step(description.steps, [&](Step& step) { step.number = description.step_count++; });
  note_kept_elements(description);
  Uses(description).work_out();
  find_owners(description.steps);
  share_budgets(description);
}

}  // namespace gavel::spec

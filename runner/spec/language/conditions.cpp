#include "runner/spec/language/conditions.hpp"

#include <algorithm>

namespace gavel::spec {
namespace {

bool is_variable(const Expression& expression, int index) {
  return expression.op == Op::variable && expression.variable == index;
}

bool mentions(const Expression& expression, int index) {
  return any_part(expression, [&](const Expression& part) { return part.variable == index; });
}

// Whether the step, or one within it, changes a variable of the expression.
bool changes(const Step& step, const Expression& expression) {
  const auto inner = [&](const Step& each) { return changes(each, expression); };
  return (step.variable >= 0 && mentions(expression, step.variable)) ||
         std::any_of(step.body.begin(), step.body.end(), inner) ||
         std::any_of(step.other.begin(), step.other.end(), inner);
}

bool picks_letter(const Expression& test) {
  return any_part(test, [](const Expression& part) { return part.op == Op::letter; }) &&
         !any_part(test, std::mem_fn(&Expression::is_fold));
}

Expression any_of_two(Expression a, Expression b) { return a ? combine(Op::either, {std::move(a), std::move(b)}) : b; }

// a < b as b > a.
Expression mirrored(const Expression& comparison) {
  const bool is_symmetric = comparison.op == Op::equal || comparison.op == Op::unequal;
  const int op = static_cast<int>(Op::less) + static_cast<int>(Op::greater) - static_cast<int>(comparison.op);
  return combine(is_symmetric ? comparison.op : static_cast<Op>(op), {comparison.operands[1], comparison.operands[0]});
}

// The comparison with the variable alone on its left, if additions and subtractions are all that is in the way.
std::optional<Expression> solved_for(Expression test, int index) {
  const auto has_it = [&](const Expression& side) {
    return any_part(side, [&](const Expression& part) { return is_variable(part, index); });
  };
  if (!test.is_comparison() || test.op == Op::unequal) return std::nullopt;
  if (!has_it(test.operands[0])) test = mirrored(test);
  const Expression left = test.operands[0];
  const Expression right = test.operands[1];
  if (has_it(right) || !has_it(left)) return std::nullopt;
  if (is_variable(left, index)) return test;
  if (left.op != Op::arithmetic || (left.sign != '+' && left.sign != '-')) return std::nullopt;
  const Expression& a = left.operands[0];
  const Expression& b = left.operands[1];
  if (has_it(a) && has_it(b)) return std::nullopt;
  if (has_it(a)) return solved_for(combine(test.op, {a, arithmetic(left.sign == '+' ? '-' : '+', right, b)}), index);
  if (left.sign == '+') return solved_for(combine(test.op, {b, arithmetic('-', right, a)}), index);
  return solved_for(combine(test.op, {arithmetic('-', a, right), b}), index);
}

void add_condition(Step& value, Expression unless, Expression test) {
  const Expression self = variable(value.variable);
  const auto has_self = [&](const Expression& side) {
    return any_part(side, [&](const Expression& part) { return same(part, self); });
  };
  if (!value.index.empty()) test = replaced(std::move(test), {Op::element, value.index, value.variable}, self);
  if (test.op == Op::both) {
    for (const Expression& half : test.operands) add_condition(value, unless, half);
  } else if (test.op == Op::either && has_self(test.operands[0]) != has_self(test.operands[1])) {
    const std::size_t own = has_self(test.operands[0]) ? 0 : 1;
    add_condition(value, any_of_two(std::move(unless), test.operands[1 - own]), test.operands[own]);
  } else if (has_self(test)) {
    const std::optional<Expression> bound = solved_for(test, value.variable);
    value.hints.conditions.push_back({std::move(unless), bound.value_or(test), bound.has_value()});
  }
}

class Forwarder {
 public:
  explicit Forwarder(Description& description) : description_(description) {}

  void visit(Block& block, const Step* parent) {
    path_.push_back({&block, 0, parent});
    for (std::size_t i = 0; i < block.size(); ++i) {
      path_.back().at = i;
      Step& step = block[i];
      if (step.kind == Step::Kind::check && !looks_ahead(step.value)) forward(step.value);
      visit(step.body, &step);
      visit(step.other, &step);
    }
    path_.pop_back();
  }

  // Steps are added last, as that moves the others.
  void add_unique_steps() {
    // Inner blocks were found first, and an outer one would move them.
    std::stable_sort(unique_.begin(), unique_.end(), [](const auto& a, const auto& b) { return a.depth > b.depth; });
    for (auto& entry : unique_) entry.body->push_back(std::move(entry.step));
  }

 private:
  struct Level {
    Block* block;
    std::size_t at;
    const Step* parent;
  };
  struct UniqueStep {
    std::size_t depth;
    Block* body;
    Step step;
  };

  // Goes back from the check to the last step that bears on it.
  void forward(Expression test) {
    if (test.op == Op::both) {
      for (const Expression& half : test.operands) forward(half);
      return;
    }
    for (std::size_t depth = path_.size(); depth-- > 0;) {
      const Level& level = path_[depth];
      for (std::size_t i = level.at; i-- > 0;) {
        Step& step = (*level.block)[i];
        if (changes(step, test) && !passes_through(step, test, *level.block, depth)) return;
      }
      if (level.parent == nullptr || level.parent->kind != Step::Kind::branch || looks_ahead(level.parent->value))
        return;
      const Expression& taken = level.parent->value;
      if (test.op == Op::unique) continue;
      test = combine(Op::either, {level.block == &level.parent->body ? combine(Op::negation, {taken}) : taken, test});
    }
  }

  // Gives the test to the step that bears on it. True if that only names a value, and the search goes on.
  bool passes_through(Step& step, Expression& test, Block& block, std::size_t depth) {
    constexpr int kMostParts = 200;
    if (step.is_value() && test.op != Op::unique) {
      add_condition(step, {}, test);
      // "g[r][c] is no wall" also asks for a row that has such a cell.
      if (step.kind != Step::Kind::integer || !step.index.empty() || !picks_letter(test)) return false;
      test = combine(Op::exists, {{Op::span, {step.low, step.high}, step.variable}, test});
      return true;
    } else if (step.kind == Step::Kind::set && step.index.empty() && !mentions(step.value, step.variable)) {
      test = replaced(std::move(test), variable(step.variable), step.value);
      int parts = 0;
      return !any_part(test, [&](const Expression&) { return ++parts > kMostParts; });
    } else if (test.op == Op::unique) {
      if (step.is_loop()) keep_unique(step, test, depth);
    } else if (!make_budget(block, test) && step.kind == Step::Kind::repeat) {
      bound_element(step, test);
    }
    return false;
  }

  // "a[n] != 0" is a condition on the element whose index is n.
  static void bound_element(Step& loop, const Expression& test) {
    for (Step& step : loop.body) {
      std::vector<Expression> uses;
      any_part(test, [&](const Expression& part) {
        if (part.variable == step.variable) uses.push_back(part);
        return false;
      });
      if (!step.is_value() || step.index.size() != 1 || uses.size() != 1 || uses[0].op != Op::element) continue;
      add_condition(step, combine(Op::unequal, {step.index[0], uses[0].operands[0]}),
                    replaced(test, uses[0], variable(step.variable)));
    }
  }

  void keep_unique(Step& loop, const Expression& test, std::size_t depth) {
    Step unique(Step::Kind::unique, loop.place);
    unique.index = test.operands;
    unique.only_for_writing = true;
    for (Step& step : loop.body) {
      if (step.is_loop() && changes(step, test)) return;
      if (test.operands.size() == 1 && is_variable(test.operands[0], step.variable)) step.hints.distinct = true;
    }
    unique_.push_back({depth, &loop.body, std::move(unique)});
  }

  bool make_budget(Block& block, const Expression& test) {
    for (const int total : variables_in(test)) {
      const std::optional<Expression> bound = solved_for(test, total);
      if (!bound || bound->op > Op::equal || description_.budgets.size() == kMostBudgets) continue;
      if (!mark_additions(block, total)) continue;
      const Expression& limit = bound->operands[1];
      description_.budgets.push_back(
          {total, bound->op == Op::less ? arithmetic('-', limit, whole(1)) : limit, bound->op == Op::equal});
      return true;
    }
    return false;
  }

  // Marks each "total = total + term", and the values in its term.
  bool mark_additions(Block& block, int total) const {
    std::vector<Expression> terms;
    for_each_step(block, [&](Step& step) {
      const Expression& sum = step.value;
      if (step.kind != Step::Kind::set || step.variable != total || sum.op != Op::arithmetic || sum.sign != '+') return;
      if (!is_variable(sum.operands[0], total) && !is_variable(sum.operands[1], total)) return;
      step.hints.budgets |= 1U << description_.budgets.size();
      terms.push_back(sum);
    });
    for_each_step(block, [&](Step& step) {
      const auto holds_it = [&](const Expression& term) { return mentions(term, step.variable); };
      if (step.is_value() && std::any_of(terms.begin(), terms.end(), holds_it)) step.hints.spends = true;
    });
    return !terms.empty();
  }

  Description& description_;
  std::vector<Level> path_;
  std::vector<UniqueStep> unique_;
};

}  // namespace

void bring_checks_forward(Description& description) {
  Forwarder forwarder(description);
  forwarder.visit(description.steps, nullptr);
  forwarder.add_unique_steps();
}

}  // namespace gavel::spec

// How Memory works out "for all", "exists", sums and the like over ranges.

#include <unordered_set>

#include "runner/spec/language/forest.hpp"
#include "runner/spec/language/memory.hpp"

namespace gavel::spec {

// What a fold has made of its terms so far.
struct Memory::Folding {
  const Expression& fold;
  Value result;
  std::unordered_set<std::string> rows{};
  Forest forest{};
};

// The indices keep the values at which it stopped, for a message to name.
Value Memory::fold(const Expression& expression) {
  Folding folding{expression, Value::truth(expression.op != Op::exists && expression.op != Op::total)};
  const bool is_extreme = expression.op == Op::least_term || expression.op == Op::greatest_term;
  if (is_extreme) folding.result = {};
  const bool went_through = fold_from(folding, 0);
  return went_through && !folding.result.exists() ? Value::none("an empty range has no min or max") : folding.result;
}

// These two return false once the result is settled.
bool Memory::fold_from(Folding& folding, std::size_t operand) {
  const Expression& span = folding.fold.operands[operand];
  if (span.op != Op::span) return add_term(folding, operand);
  const Value low = evaluate(span.operands[0]);
  const Value high = evaluate(span.operands[1]);
  for (const Value* end : {&low, &high}) {
    if (end->kind == Value::Kind::integer) continue;
    folding.result = end->exists() ? Value::none("a range needs whole numbers") : *end;
    return false;
  }
  for (Integer index = low.number; index <= high.number; index = index + 1) {
    work += index.is_small() ? 1 : index.digits();
    if (out_of_work()) {
      folding.result = Value::none(kTooManySteps);
      return false;
    }
    slots_[span.variable].latest.set(index);
    if (!fold_from(folding, operand + 1)) return false;
  }
  return true;
}

bool Memory::add_term(Folding& folding, std::size_t operand) {
  const Op op = folding.fold.op;
  Value& result = folding.result;
  const Value term = evaluate(folding.fold.operands[operand]);
  if (!term.exists() || op == Op::all || op == Op::exists) {
    result = term;
    return term.exists() && term.is_true() == (op == Op::all);
  }
  if (op == Op::total) {
    if (!term.number.is_small()) work += term.number.digits();
    result = calculate('+', result, term);
  } else if (op == Op::least_term || op == Op::greatest_term) {
    const std::optional<int> order = result.exists() ? compare_values(term, result) : std::nullopt;
    if (!order || (op == Op::least_term ? *order < 0 : *order > 0)) result = term;
  } else {
    work += kWorkOfKeeping;
    result = add_row(folding, operand, term);
    return result.exists() && result.is_true();
  }
  return result.exists();
}

// Whether it differs from the earlier rows, or as an edge closes no cycle.
Value Memory::add_row(Folding& folding, std::size_t operand, const Value& first) {
  const std::vector<Expression>& terms = folding.fold.operands;
  if (folding.fold.op == Op::acyclic) {
    Value second = evaluate(terms.back());
    if (!second.exists()) return second;
    if (!first.is_small_integer() || !second.is_small_integer())
      return Value::none("acyclic() needs whole numbers of up to 18 digits");
    return Value::truth(folding.forest.add_edge(first.number.clamped(), second.number.clamped()));
  }
  std::string row = to_key(first);
  while (++operand < terms.size()) {
    Value term = evaluate(terms[operand]);
    if (!term.exists()) return term;
    row += to_key(term);
  }
  work += row.size() / 4;
  return Value::truth(folding.rows.insert(std::move(row)).second);
}

}  // namespace gavel::spec

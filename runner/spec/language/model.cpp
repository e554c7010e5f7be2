#include "runner/spec/language/model.hpp"

#include <algorithm>

namespace gavel::spec {

Expression constant(Value value) { return {Op::constant, {}, -1, 0, std::move(value)}; }

Expression variable(int index) { return {Op::variable, {}, index}; }

Expression combine(Op op, std::vector<Expression> operands) { return {op, std::move(operands)}; }

Expression arithmetic(char sign, Expression a, Expression b) {
  if (a.op == Op::constant && b.op == Op::constant) return constant(calculate(sign, a.constant, b.constant));
  Expression result{Op::arithmetic, {}, -1, sign};
  result.operands.push_back(std::move(a));
  result.operands.push_back(std::move(b));
  return result;
}

bool same(const Expression& a, const Expression& b) {
  return a.op == b.op && a.variable == b.variable && a.sign == b.sign &&
         (a.op != Op::constant || compare_values(a.constant, b.constant) == 0) &&
         std::equal(a.operands.begin(), a.operands.end(), b.operands.begin(), b.operands.end(), same);
}

bool any_part(const Expression& expression, const std::function<bool(const Expression&)>& test) {
  return test(expression) || std::any_of(expression.operands.begin(), expression.operands.end(),
                                         [&](const Expression& operand) { return any_part(operand, test); });
}

Expression replaced(Expression expression, const Expression& part, const Expression& by) {
  if (same(expression, part)) return by;
  for (Expression& operand : expression.operands) operand = replaced(std::move(operand), part, by);
  return expression;
}

std::vector<int> variables_in(const Expression& expression) {
  std::vector<int> found;
  any_part(expression, [&](const Expression& part) {
    if (part.variable >= 0 && std::count(found.begin(), found.end(), part.variable) == 0)
      found.push_back(part.variable);
    return false;
  });
  return found;
}

bool looks_ahead(const Expression& expression) {
  return any_part(expression, [](const Expression& part) { return part.op >= Op::at_end && part.op <= Op::line_is; });
}

}  // namespace gavel::spec

#include "runner/spec/language/explain.hpp"

#include <algorithm>

namespace gavel::spec {
namespace {

bool is_named(const Expression& part) {
  return part.op == Op::variable || part.op == Op::element || part.op == Op::letter;
}

// Adds "x is 5" for each value that the expression rests on.
void list_values(const Expression& part, Memory& memory, std::vector<std::string>& entries) {
  const bool is_listed = is_named(part) || part.is_fold();
  const Value value = is_listed ? memory.evaluate(part) : Value();
  if (is_listed && !part.is_condition()) {
    const std::string name = name_in_message(part, memory);
    const std::string entry = name + " is " + for_message(value);
    if (value.exists() && !name.empty() && std::count(entries.begin(), entries.end(), entry) == 0)
      entries.push_back(entry);
  }
  // Only these folds stop at the values that are at fault.
  if (part.is_fold() && (!part.is_condition() || part.op == Op::exists || value.is_true())) return;
  if (part.op == Op::span) return list_values(variable(part.variable), memory, entries);
  if (part.op == Op::letter) return list_values(part.operands[1], memory, entries);
  for (const Expression& operand : part.operands) list_values(operand, memory, entries);
}

}  // namespace

std::string name_in_message(const Expression& expression, Memory& memory) {
  return is_named(expression) ? memory.name_of(expression) : expression.words;
}

std::string why_it_fails(const Step& check, Memory& memory, bool by_sides) {
  std::vector<std::string> entries;
  if (check.value.op != Op::unique) list_values(check.value, memory, entries);
  std::string text = check.words + (check.is_implied ? "" : " does not hold");

  const Expression* test = &check.value;
  while (test->op == Op::all) test = &test->operands.back();
  if (by_sides && !check.is_implied && test->op == Op::equal && test->operands[0].op != Op::constant) {
    const auto told = [&](const Expression& side) {
      const std::string value = for_message(memory.evaluate(side));
      std::string entry = side.op == Op::constant ? "must be " + value : name_in_message(side, memory) + " is " + value;
      entries.erase(std::remove(entries.begin(), entries.end(), entry), entries.end());
      return entry;
    };
    text = told(test->operands[0]) + ", but ";
    text += told(test->operands[1]);
  }
  for (std::size_t i = 0; i < entries.size(); ++i) text += (i == 0 ? " (" : ", ") + entries[i];
  return entries.empty() ? text : text + ")";
}

}  // namespace gavel::spec

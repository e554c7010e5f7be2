// The blocks of our own language that describe what a program prints.

#include <algorithm>

#include "runner/spec/language/spec_parser.hpp"

namespace gavel::spec {

// "output: 1..9" and "output: n" are fields with that name.
bool SpecParser::at_output() const {
  if (!tokens_.is("output") || (!tokens_.is(":", 1) && !tokens_.is("{", 1))) return false;
  const Token& next = tokens_.peek(2);
  if (tokens_.is("{", 1) || tokens_.is("{", 2) || next.kind == Token::Kind::line_break || next.kind == Token::Kind::end)
    return true;
  if (next.kind != Token::Kind::name) return false;
  if (tokens_.is(":", 3)) return true;
  const bool starts_value = next.text == "real" || next.text == "string" || next.text == "pattern" ||
                            next.text == "permutation" || (tokens_.is("(", 3) && is_function(next.text));
  return !starts_value && !is_visible(next.text);
}

void SpecParser::output(const Token& header) {
  if (in_output()) throw Mistake(header.place, "this is within an output block already");
  // The block may add steps to the input's, to keep their values.
  std::vector<Block> before;
  before.reserve(scopes_.size());
  for (const Scope* scope : scopes_) before.push_back(keeps_output_ ? Block() : scope->steps);
  const std::map<std::string, Name> names = names_;
  output_scope_ = scopes_.size();
  output_variables_ = static_cast<int>(description_.variables.size());
  Step step(Kind::output, header.place);
  const Block lines = body(header);
  output_scope_ = output_variables_ = 0;
  names_ = names;
  description_.has_output = true;
  if (!keeps_output_) {
    for (std::size_t i = 0; i < before.size(); ++i) scopes_[i]->steps = std::move(before[i]);
    return;
  }
  // An output must not find what the jury's answer has left in an array.
  for_each_step(lines, [&](const Step& inner) {
    if (inner.kind == Kind::set && !inner.index.empty())
      step.body.emplace_back(Kind::forget, header.place).variable = inner.variable;
  });
  step.body.emplace_back(Kind::group, header.place).body = lines;
  steps().push_back(std::move(step));
}

void SpecParser::goals(const Token& header) {
  description_.has_goals = true;
  const std::size_t start = tokens_.at;
  do {
    const std::size_t first = tokens_.at;
    Step goal(Kind::goal, tokens_.peek().place);
    if (header.text != "same") goal.order = header.text == "maximal" ? 1 : -1;
    means_each_ = true;
    goal.value = worded(first, expression());
    means_each_ = false;
    goal.words = header.text + " " + tokens_.source_from(first);
    if (tokens_.accept("within")) {
      goal.high = number();
      if (goal.high.op != Op::constant || goal.high.constant.number < 0)
        throw Mistake(goal.place, "a tolerance is a fixed number, as in: " + goal.words + " within 1e-6");
    }
    goal.in_any_order = goal.order == 0 && tokens_.accept("in");
    if (goal.in_any_order && !(tokens_.accept("any") && tokens_.accept("order"))) tokens_.expected("'in any order'");
    if (first != start && goal.in_any_order) {
      throw Mistake(goal.place,
                    "'in any order' is for one value; make one of a pair, as in: same x * 1e9 + y in any order");
    }
    if (first != start && goal.high)
      throw Mistake(goal.place, "a tolerance is for one value; give '" + goal.words + "' a line of its own");
    // `low` is its rank. Goals are compared as they are written, wherever their values are read, and pass by pass.
    goal.low = whole(in_loop() ? 2 * goals_outside_loops_ + 1 : 2 * ++goals_outside_loops_);
    place_check(std::move(goal), false);
  } while (tokens_.accept(","));
}

// The input's loops do not count within an output block.
bool SpecParser::in_loop() const {
  return std::any_of(scopes_.begin() + static_cast<std::ptrdiff_t>(output_scope_), scopes_.end(),
                     [](const Scope* scope) { return scope->is_loop; });
}

}  // namespace gavel::spec

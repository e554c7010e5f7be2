// Where a condition or a sum that is about each value of a name is worked out, in our own language.

#include <algorithm>
#include <set>
#include <utility>

#include "runner/spec/language/spec_parser.hpp"

namespace gavel::spec {
namespace {

bool is_extreme_of_array(const Expression& part) {
  return (part.op == Op::least || part.op == Op::greatest) && part.variable >= 0;
}

// Puts a step behind each value with which all that its expression needs is at hand.
class Placer {
 public:
  // The variables `each` mean the value just read. Any other need only have been read.
  Placer(const Step& step, const Expression& needs, std::vector<int> each)
      : step_(step), needed_(variables_in(needs)), each_(std::move(each)) {
    for (const int index : each_) {
      const auto is_bare = [&](const Expression& part) { return part.op == Op::variable && part.variable == index; };
      if (!any_part(needs, is_bare)) whole_.insert(index);
    }
    any_part(needs, [&](const Expression& part) {
      if (is_extreme_of_array(part)) ranked_.insert(part.variable);
      return false;
    });
  }

  // "a[1] < a[n]" waits for the whole array. "a[i-1] < a[i]" cannot, as its index is gone by then.
  bool place_in(Block& block) {
    for (int round = 0; round < 2 && !placed_; ++round, whole_.clear()) {
      for_each_step(block, [&](const Step& step) { unread_.insert(step.variable); });
      walk(block, {});
    }
    return placed_;
  }

 private:
  void walk(Block& block, std::set<int> at_hand) {
    int array = -1;  // that the next loop reads
    for (std::size_t i = 0; i < block.size(); ++i) {
      Step& step = block[i];
      if (step.kind == Step::Kind::forget) {
        array = step.variable;
        continue;
      }
      unread_.erase(step.variable);
      std::set<int> inside = at_hand;
      inside.insert(step.variable);
      walk(step.body, inside);
      walk(step.other, inside);
      const int read = step.is_loop() ? std::exchange(array, -1) : step.variable;
      const bool is_one_value = step.is_value() || step.kind == Step::Kind::set;
      if (whole_.count(read) > 0 ? !step.is_loop() : !is_one_value) continue;
      if (step.is_value() && ranked_.count(read) > 0) continue;
      at_hand.insert(read);
      if (std::count(needed_.begin(), needed_.end(), read) == 0 ||
          std::any_of(needed_.begin(), needed_.end(), [&](int each) { return unread_.count(each) > 0; }) ||
          std::any_of(each_.begin(), each_.end(), [&](int each) { return at_hand.count(each) == 0; })) {
        continue;
      }
      block.insert(block.begin() + static_cast<std::ptrdiff_t>(++i), step_);
      placed_ = true;
    }
  }

  const Step& step_;
  std::vector<int> needed_;
  std::vector<int> each_;
  std::set<int> whole_;   // arrays of which it needs certain elements
  std::set<int> ranked_;  // arrays whose min or max it needs, which no element yet decides
  std::set<int> unread_;
  bool placed_ = false;
};

}  // namespace

// A total is a variable of its own, which grows wherever the terms are read. Nothing if there is no such place.
// The term has the words of the whole sum.
Expression SpecParser::total(const Token& function, const Expression& term) {
  const int sum = add_variable(in_output() ? term.words : "the sum", Variable::Kind::total);
  const Step start = setting(sum, whole(0), function.place);
  const Step addition = setting(sum, arithmetic('+', variable(sum), term), function.place);
  const std::vector<int> each = out_of_reach(term);
  const std::vector<int> parts = variables_in(term);
  bool is_read_within = false;
  Block* home = &steps();
  const auto outside = scopes_.rend() - static_cast<std::ptrdiff_t>(output_scope_);
  for (auto scope = scopes_.rbegin(); scope != outside; ++scope) {
    Block& block = (*scope)->steps;
    for (const auto& entry : (*scope)->names)
      is_read_within = is_read_within || std::count(parts.begin(), parts.end(), names_[entry.first].variable) > 0;
    if (each.empty() && means_each_ && open_folds_ == 0 && (*scope)->is_loop) {
      // It is the total over a loop that we are in: the innermost in which a term is read.
      Block& outer = (*std::next(scope))->steps;
      if (!is_read_within) {
        home = &outer;
        continue;
      }
      home->push_back(addition);
      outer.insert(outer.begin(), start);
      open_totals_[sum] = *scope;
      return variable(sum);
    }
    const bool moves = !each.empty() && can_move(term) && (!in_output() || scope == scopes_.rbegin());
    if (moves && Placer(addition, term, each).place_in(block)) {
      block.insert(block.begin(), start);
      return variable(sum);
    }
  }
  return {};
}

// Whether it means the same beside the values that it is about, before the rest has been read.
bool SpecParser::can_move(const Expression& expression) const {
  return !any_part(expression, [&](const Expression& part) {
    if (part.variable < 0) return false;
    if (description_.variables[part.variable].kind >= Variable::Kind::lookup) return true;
    if (!in_output() || part.variable < output_variables_) return false;
    const auto name = names_.find(description_.variables[part.variable].name);
    return part.op != Op::variable || name == names_.end() || name->second.is_let;
  });
}

// A fold over each value of the names in the terms, which are kept in lists for it. Nothing unless they are read
// together.
Expression SpecParser::over_each(Op op, std::vector<Expression> terms, Place place) {
  Expression folded = combine(op, std::move(terms));
  const std::vector<int> each = out_of_reach(folded);
  const int count = add_variable("", Variable::Kind::lookup);
  const int index = add_variable("", Variable::Kind::lookup);
  Step keeping(Kind::group, place);
  keeping.body.push_back(setting(count, arithmetic('+', variable(count), whole(1)), place));
  Expression needs;
  for (const int own : each) {
    const int list = add_variable(description_.variables[own].name, Variable::Kind::list);
    keeping.body.emplace_back(setting(list, variable(own), place)).index = {variable(count)};
    needs.operands.push_back(variable(own));
    folded = replaced(std::move(folded), variable(own), {Op::element, {variable(index)}, list});
  }
  if (each.empty() || !out_of_reach(folded).empty()) return {};
  folded.operands.insert(folded.operands.begin(), {Op::span, {whole(1), variable(count)}, index});
  for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
    Block& block = (*scope)->steps;
    if (!Placer(keeping, needs, each).place_in(block)) continue;
    block.insert(block.begin(), setting(count, whole(0), place));
    return folded;
  }
  return {};
}

std::vector<int> SpecParser::out_of_reach(const Expression& expression) const {
  std::vector<int> found;
  for (const auto& entry : names_) {
    const Name& name = entry.second;
    const auto is_out = [&](const Expression& part) {
      return part.variable == name.variable && (part.op == Op::variable ? !name.current : !name.visible);
    };
    if (name.variable >= 0 && any_part(expression, is_out)) found.push_back(name.variable);
  }
  return found;
}

Step SpecParser::check_step() {
  const std::size_t first = tokens_.at;
  Step check(Kind::check, tokens_.peek().place);
  means_each_ = true;
  if (tokens_.is("distinct") && tokens_.is("(", 1) && !tokens_.is("in", 3)) {
    tokens_.at += 2;
    check.kind = Kind::unique;
    check.index = list(")");
    check.value = combine(Op::unique, check.index);
  } else {
    check.value = condition();
  }
  means_each_ = false;
  check.words = tokens_.source_from(first);
  return check;
}

void SpecParser::place_check(Step check, bool wherever_read) {
  if (check.kind == Kind::check && check.value.op == Op::both) {
    // Its halves may be about different parts of the input.
    for (Expression& half : std::exchange(check.value.operands, {})) {
      check.value = std::move(half);
      place_check(check, wherever_read);
    }
    return;
  }
  const Expression needs = check.kind == Kind::unique ? std::exchange(check.value, {}) : check.value;
  const std::vector<int> each = out_of_reach(needs);
  const auto is_total = [&](const Expression& part) {
    return part.op == Op::variable && description_.variables[part.variable].kind == Variable::Kind::total;
  };
  const bool has_total = any_part(needs, is_total);
  for (const int total : variables_in(needs)) {
    if (open_totals_.count(total) == 0) continue;
    if (!each.empty() && in_output()) refuse_each(check, each[0]);
    return open_totals_[total]->after.push_back(check);
  }
  const bool has_let = std::any_of(names_.begin(), names_.end(), [&](const auto& entry) {
    return entry.second.is_let &&
           any_part(needs, [&](const Expression& part) { return part.variable == entry.second.variable; });
  });
  const bool has_array =
      any_part(needs, [](const Expression& part) { return part.variable >= 0 && part.op != Op::variable; });
  const bool moves = !each.empty() || (wherever_read && !has_array && !has_let);
  const auto move = [&] { return moves && !has_total && Placer(check, needs, each).place_in(steps()); };
  if (can_move(needs) && move()) return;
  if (!each.empty()) {
    Expression all = check.kind == Kind::check ? over_each(Op::all, {needs}, check.place) : Expression();
    if (!all && !can_move(needs) && move()) return;
    if (!all) refuse_each(check, each[0]);
    check.value = std::move(all);
  }
  if (check.kind == Kind::unique && !in_loop())
    throw Mistake(check.place, "distinct() is for values in a repeat, or over a range: distinct(i in 1..n: a[i])");
  steps().push_back(std::move(check));
}

void SpecParser::refuse_each(const Step& check, int each) const {
  const char* advice = check.kind == Kind::goal ? "put it in a loop, as in: repeat i in 1..n: same a[i] + b[i]"
                                                : "name the elements, as in: require all(i in 1..n: a[i] < b[i])";
  throw Mistake(check.place, "this is to hold for each " + description_.variables[each].name +
                                 ", which is not read together with all else in it; " + advice +
                                 (in_output() ? ". The output of each case goes inside the input's repeat" : ""));
}

}  // namespace gavel::spec

// Names and functions in our own language, and where a condition on them is checked.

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

Step setting(int target, Expression value, Place place) {
  Step step(Step::Kind::set, place);
  step.variable = target;
  step.value = std::move(value);
  return step;
}

struct Function {
  Op op;
  std::size_t fewest;
  std::size_t most;
};

}  // namespace

SpecParser::Scope::Scope(SpecParser& owner, Block& block, bool repeats)
    : parser(owner), steps(block), is_loop(repeats) {
  parser.scopes_.push_back(this);
}

SpecParser::Scope::~Scope() {
  for (const auto& [text, hidden] : names) {
    Name& name = parser.names_[text];
    name.visible = name.current = false;
    if (hidden.visible) name = hidden;
  }
  parser.scopes_.pop_back();
}

// A name keeps its variable, so a condition on it holds wherever it is read; but not while it hides one outside.
int SpecParser::declare(const Token* token, std::size_t dimensions, bool is_text) {
  if (token == nullptr) return add_variable("");
  Name& name = names_[token->text];
  if (!scopes_.back()->names.emplace(token->text, name).second) {
    throw Mistake(token->place, "'" + token->text + "' already names something, on line " + std::to_string(name.line));
  }
  const int index = name.variable < 0 || name.visible ? add_variable(token->text) : name.variable;
  name = {index, dimensions, is_text, true, dimensions == 0, token->place.line, {}};
  return index;
}

SpecParser::Name& SpecParser::known(const Token& token) {
  const auto name = names_.find(token.text);
  if (name == names_.end() || name->second.variable < 0) {
    const bool starts_line = tokens_.peek().kind != Token::Kind::symbol || tokens_.is("=");
    throw Mistake(token.place,
                  "nothing before this is named '" + token.text + "'" +
                      (starts_line && !means_each_ ? "; a value is written as " + token.text + ": 1..100" : ""));
  }
  if (!name->second.visible && !means_each_) {
    throw Mistake(token.place, "'" + token.text + "' belongs to a block that has ended");
  }
  return name->second;
}

Expression SpecParser::number() {
  const Token& first = tokens_.peek();
  Expression parsed = amount();
  const auto name = names_.find(first.text);
  const bool is_bare = parsed.op == Op::variable || parsed.op == Op::element;
  if (parsed.constant.kind == Value::Kind::text || (is_bare && name != names_.end() && name->second.is_text)) {
    throw Mistake(first.place, "expected a number, but this is a string; len() gives its length");
  }
  return parsed;
}

Expression SpecParser::named() {
  const Token& token = tokens_.next();
  if (names_[token.text].variable < 0 && tokens_.accept("(")) return call(token);
  const Name name = known(token);
  if (name.fixed) return name.fixed;
  Expression element{Op::element, {}, name.variable};
  while (tokens_.accept("[")) {
    for (Expression& index : list("]")) element.operands.push_back(std::move(index));
  }
  if (element.operands.empty()) {
    if (name.current || means_each_) return variable(name.variable);
    throw Mistake(token.place, "'" + token.text + "' is an array: give an index, or take its sum, min or max");
  }
  if (element.operands.size() != name.dimensions) {
    throw Mistake(token.place, "'" + token.text + "' takes " + std::to_string(name.dimensions) + " indices");
  }
  return element;
}

Expression SpecParser::call(const Token& function) {
  static const std::map<std::string_view, Function> kFunctions{
      {"len", {Op::length, 1, 1}}, {"abs", {Op::absolute, 1, 1}}, {"prime", {Op::prime, 1, 1}},
      {"gcd", {Op::gcd, 2, 2}},    {"min", {Op::least, 2, 9}},    {"max", {Op::greatest, 2, 9}}};
  if (function.text == "sum") return total(function);
  const auto entry = kFunctions.find(function.text);
  if (entry == kFunctions.end()) {
    throw Mistake(function.place,
                  "there is no function '" + function.text + "'; there are sum, min, max, len, abs, gcd and prime");
  }
  const auto [op, fewest, most] = entry->second;
  if ((op == Op::least || op == Op::greatest) && tokens_.peek().kind == Token::Kind::name && tokens_.is(")", 1)) {
    const Name& array = known(tokens_.next());
    tokens_.next();
    if (array.dimensions > 0) return {op, {}, array.variable};
    // It would be no shorter than a condition on each.
    throw Mistake(function.place, function.text + "() takes an array, or two values; 'require x <= 5' bounds every x");
  }
  Expression called = combine(op, list(")"));
  if (called.operands.size() < fewest || called.operands.size() > most) {
    throw Mistake(function.place, function.text + "() takes " + (fewest == 1 ? "one value" : "two values"));
  }
  return called;
}

// A total is a variable of its own, which grows wherever the terms are read.
Expression SpecParser::total(const Token& function) {
  const bool in_condition = std::exchange(means_each_, true);
  const Expression term = expression();
  means_each_ = in_condition;
  tokens_.expect(")");
  const int sum = add_variable("the sum");
  const Step start = setting(sum, whole(0), function.place);
  const Step addition = setting(sum, arithmetic('+', variable(sum), term), function.place);
  const std::vector<int> each = out_of_reach(term);
  const std::vector<int> terms = variables_in(term);
  bool is_read_within = false;
  Block* home = &steps();
  for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
    Block& block = (*scope)->steps;
    for (const auto& entry : (*scope)->names)
      is_read_within = is_read_within || std::count(terms.begin(), terms.end(), names_[entry.first].variable) > 0;
    if (each.empty() && in_condition && (*scope)->is_loop) {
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
    if (!each.empty() && Placer(addition, term, each).place_in(block)) {
      block.insert(block.begin(), start);
      return variable(sum);
    }
  }
  throw Mistake(function.place, "sum() adds up an array, or what is read together in a repeat before it");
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
  if (tokens_.is("distinct") && tokens_.is("(", 1)) {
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
  if (check.value.op == Op::both) {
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
    return part.op == Op::variable && description_.variables[part.variable].name == "the sum";
  };
  const bool has_total = any_part(needs, is_total);
  for (const int total : variables_in(needs)) {
    if (open_totals_.count(total) > 0) return open_totals_[total]->after.push_back(check);
  }
  const bool has_let = std::any_of(names_.begin(), names_.end(), [&](const auto& entry) {
    return entry.second.is_let &&
           any_part(needs, [&](const Expression& part) { return part.variable == entry.second.variable; });
  });
  const bool has_array =
      any_part(needs, [](const Expression& part) { return part.variable >= 0 && part.op != Op::variable; });
  const bool moves = !each.empty() || (wherever_read && !has_array && !has_let);
  if (moves && !has_total && Placer(check, needs, each).place_in(steps())) return;
  if (!each.empty()) {
    const char* advice = any_part(needs, is_extreme_of_array)
                             ? "an array's min and max come only after it, as in: require max(a) - min(a) <= 5"
                             : "to compare two arrays, write b[i in 1..n]: 1..9 where a[i] < b";
    throw Mistake(check.place, "this is to hold for each " + description_.variables[each[0]].name +
                                   ", so all else in it must be read before that, or in the same pass; " + advice);
  }
  const bool repeats = std::any_of(scopes_.begin(), scopes_.end(), [](const Scope* scope) { return scope->is_loop; });
  if (check.kind == Kind::unique && !repeats) throw Mistake(check.place, "distinct() is for values in a repeat");
  steps().push_back(std::move(check));
}

}  // namespace gavel::spec

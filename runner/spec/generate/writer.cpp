#include "runner/spec/generate/writer.hpp"

#include <algorithm>
#include <utility>

#include "runner/spec/language/brackets.hpp"

namespace gavel::spec {
namespace {

constexpr int kMostDecimals = 1000;

Value value_in(const Step& step, Integer units, int digits) {
  return step.kind == Step::Kind::real ? Value::real(std::move(units), digits) : Value(std::move(units));
}

std::string in_scientific_form(const Value& value) {
  std::string digits = magnitude(value.number).text();
  const int exponent = static_cast<int>(digits.size()) - 1 - value.scale;
  digits.resize(value.scale + 1, '0');
  if (value.scale > 0) digits.insert(1, ".");
  return (value.number.sign() < 0 ? "-" : "") + digits + "e" + std::to_string(exponent);
}

// Between `good`, which passes the test, and `bad`: one that passes, beside one that does not.
Integer last_passing(Integer good, Integer bad, const std::function<bool(const Integer&)>& passes) {
  constexpr int kMostHalvings = 200;
  for (int i = 0; i < kMostHalvings && magnitude(good - bad) > 1; ++i) {
    Integer middle = (good + bad) / 2;
    (passes(middle) ? good : bad) = std::move(middle);
  }
  return good;
}

// Whether the values that pass it lie scattered, as primes do.
bool is_scattered(const Condition& condition) {
  return any_part(condition.test, [](const Expression& part) {
    return part.sign == '%' || part.op == Op::prime || part.op == Op::gcd;
  });
}

// Whether it looks the value up, so that a single one of its range may pass.
bool is_looked_up(const Condition& condition) {
  return any_part(condition.test,
                  [](const Expression& part) { return part.op == Op::letter || part.op == Op::has_edge; });
}

}  // namespace

Writer::Writer(const Description& description, std::uint64_t most_work, std::size_t most_bytes)
    : Walk(description, most_work), most_bytes_(most_bytes) {}

std::optional<std::string> Writer::write() {
  return run(description_.steps) ? std::optional(std::move(text_)) : std::nullopt;
}

void Writer::take_back(std::size_t size, bool at_line_start) {
  text_.resize(size);
  starts_line_ = at_line_start;
}

bool Writer::literal(const Step& step, std::string_view text) {
  if (step.is_field && !starts_line_) text_ += ' ';
  starts_line_ = false;
  text_ += text;
  memory_.work += text.size() / 16;
  return text_.size() <= most_bytes_ || fail_as_too_large(step);
}

bool Writer::fail_as_too_large(const Step& step) {
  is_too_large_ = true;
  return fail(step, "the input grows too large");
}

bool Writer::line_end(const Step& step) {
  const bool ok = literal(step, "\n");
  starts_line_ = true;
  return ok;
}

bool Writer::value(const Step& step) {
  return step.kind == Step::Kind::integer || step.kind == Step::Kind::real ? write_number(step) : write_text(step);
}

bool Writer::write_text(const Step& step) {
  std::string text;
  if (step.kind == Step::Kind::pattern) {
    text = propose_match(step);
  } else {
    const std::optional<std::int64_t> shortest = count(step, step.low);
    const std::optional<std::int64_t> longest = count(step, step.high);
    if (!shortest || !longest) return false;
    if (*shortest > *longest) return fail(step, "the range of its length is empty");
    if (*shortest > static_cast<std::int64_t>(most_bytes_)) return fail_as_too_large(step);
    text = propose_text(step, *shortest, std::min<std::int64_t>(*longest, most_bytes_));
    if (!step.brackets.empty()) {
      if (static_cast<std::int64_t>(text.size()) == *shortest) text += step.brackets[1];
      text = balanced(text, step.brackets);
    }
  }
  for (const Condition& condition : step.hints.conditions) {
    if (std::optional<std::string> listed = word_from_list(step, condition, text)) text = std::move(*listed);
  }
  return literal(step, text) && keep(step, Value::of_text(std::move(text)));
}

// For a condition such as "exists(i in 1..n: name[i] == this)" that the wanted word does not meet, one that does.
std::optional<std::string> Writer::word_from_list(const Step& step, const Condition& condition,
                                                  const std::string& wanted) {
  const Expression& test = condition.test;
  if (condition.unless || test.op != Op::exists || test.operands.size() != 2 || test.operands[1].op != Op::equal)
    return std::nullopt;
  const std::vector<Expression>& sides = test.operands[1].operands;
  const bool is_first = same(sides[0], variable(step.variable));
  memory_[step.variable] = Value::of_text(wanted);
  if ((!is_first && !same(sides[1], variable(step.variable))) || memory_.holds(test)) return std::nullopt;
  const Expression& span = test.operands[0];
  const Integer low = memory_.evaluate(span.operands[0]).number;
  const Integer count = memory_.evaluate(span.operands[1]).number - low + 1;
  if (count.sign() <= 0) return std::nullopt;
  // The wanted word is the only chance that there is here.
  auto scatter = static_cast<std::int64_t>(text_.size());
  for (const char letter : wanted) scatter = (scatter * 31 + static_cast<unsigned char>(letter)) % 1'000'003;
  memory_[span.variable] = low + Integer(scatter) % count;
  const Value word = memory_.evaluate(sides[is_first ? 1 : 0]);
  return word.kind == Value::Kind::text ? std::optional(std::string(word.text())) : std::nullopt;
}

std::optional<Writer::Range> Writer::declared_range(const Step& step) {
  constexpr int kUsualDecimals = 18;
  const std::optional<Value> low = number(step, step.low);
  const std::optional<Value> high = number(step, step.high);
  const std::optional<std::int64_t> fewest = step.most_digits ? count(step, step.fewest_digits) : 0;
  const std::optional<std::int64_t> most = step.most_digits ? count(step, step.most_digits) : kUsualDecimals;
  if (!low || !high || !fewest || !most) return std::nullopt;
  const int last = step.kind == Step::Kind::real ? static_cast<int>(std::min<std::int64_t>(*most, kMostDecimals)) : 0;
  int digits = 0;
  if (step.kind == Step::Kind::real) {
    const int first = step.pads ? last : static_cast<int>(std::min<std::int64_t>(*fewest, last));
    digits = std::clamp(propose_digits(step, first, last), first, last);
  }
  for (; digits <= last; ++digits) {
    Range range{low->ceiling(digits), high->floor(digits), digits};
    if (range.low <= range.high) return range;
  }
  fail(step, "the range " + for_message(*low) + ".." + for_message(*high) + " is empty");
  return std::nullopt;
}

void Writer::narrow(const Step& step, Range& range) {
  const auto apply = [&](Op op, const Value& bound) {
    if (!bound.is_number()) return;
    if (op <= Op::equal) {
      range.high = std::min(range.high, op == Op::less ? bound.ceiling(range.digits) - 1 : bound.floor(range.digits));
    }
    if (op >= Op::equal) {
      range.low = std::max(range.low, op == Op::greater ? bound.floor(range.digits) + 1 : bound.ceiling(range.digits));
    }
  };
  for (const Condition& condition : step.hints.conditions) {
    if (!condition.is_bound || (condition.unless && memory_.holds(condition.unless))) continue;
    apply(condition.test.op, memory_.evaluate(condition.test.operands[1]));
  }
  if (step.order == 0) return;
  const bool rises = step.order > 0;
  if (step.hints.distinct) {
    // Those to come need room.
    const std::int64_t later = std::max<std::int64_t>(frames_.back().count - frames_.back().pass - 1, 0);
    rises ? range.high = range.high - later : range.low = range.low + later;
    apply(rises ? Op::greater : Op::less, series(step).previous);
  } else {
    apply(rises ? Op::greater_or_equal : Op::less_or_equal, series(step).previous);
  }
}

bool Writer::write_number(const Step& step) {
  const std::optional<Range> declared = declared_range(step);
  if (!declared) return false;
  // A graph's edges are made together, so their ends must not move.
  Range allowed = *declared;
  if (step.end == 0) narrow(step, allowed);
  // The check that leaves nothing will then fail, and say why.
  if (allowed.low > allowed.high) allowed = *declared;
  Integer units = std::clamp(propose_number(step, *declared, allowed), allowed.low, allowed.high);
  if (step.hints.distinct) units = untaken(step, allowed, units);
  if (step.end == 0 && !satisfies(step, allowed, units)) units = nearest_fit(step, allowed, units);
  if (step.hints.acyclic) units = without_cycle(step, allowed, units);
  Value chosen = value_in(step, std::move(units), allowed.digits);
  return literal(step, step.notation == Step::Notation::scientific ? in_scientific_form(chosen) : to_text(chosen)) &&
         keep(step, std::move(chosen));
}

Integer Writer::untaken(const Step& step, const Range& range, Integer wanted) {
  auto& beyond = series(step).beyond;
  const auto first_free = [&](std::int64_t from) {
    std::int64_t free = from;
    while (const std::int64_t* next = beyond.find(free)) free = *next;
    while (from != free) from = std::exchange(beyond[from], free);
    return free;
  };
  if (!wanted.is_small()) return wanted;
  Integer free = first_free(wanted.clamped());
  if (free > range.high && range.low.is_small()) free = first_free(range.low.clamped());
  return free > range.high ? wanted : free;
}

// Only earlier elements can hang below this one, so the next is a safe parent, as is a root.
Integer Writer::without_cycle(const Step& step, const Range& range, const Integer& wanted) {
  const Integer child = memory_.evaluate(step.index[0]).number;
  for (const Integer& parent : {wanted, child + 1, range.low, range.high}) {
    if (parent >= range.low && parent <= range.high && series(step).parents.add_edge(child.clamped(), parent.clamped()))
      return parent;
  }
  return wanted;
}

bool Writer::satisfies(const Step& step, const Range& range, const Integer& units) {
  if (step.hints.conditions.empty()) return true;
  if (units < range.low || units > range.high) return false;
  if (step.hints.distinct && series(step).beyond.find(units.clamped()) != nullptr) return false;
  memory_[step.variable] = value_in(step, units, range.digits);
  return std::all_of(step.hints.conditions.begin(), step.hints.conditions.end(), [&](const Condition& condition) {
    return condition.is_bound || (condition.unless && memory_.holds(condition.unless)) || memory_.holds(condition.test);
  });
}

// `wanted` itself, if none is found.
Integer Writer::nearest_fit(const Step& step, const Range& range, const Integer& wanted) {
  const std::vector<Condition>& conditions = step.hints.conditions;
  const auto passes = [&](const Integer& units) { return satisfies(step, range, units); };
  int reach = std::any_of(conditions.begin(), conditions.end(), is_scattered) ? 1000 : 2;
  if (std::any_of(conditions.begin(), conditions.end(), is_looked_up)) reach = 1'000'000;
  for (int distance = 1; distance <= reach && !out_of_work(); ++distance) {
    if (wanted - distance < range.low && wanted + distance > range.high) return wanted;
    if (passes(wanted - distance)) return wanted - distance;
    if (passes(wanted + distance)) return wanted + distance;
  }
  for (const Integer& anchor : {std::clamp(Integer(0), range.low, range.high), range.low, range.high}) {
    if (passes(anchor)) return last_passing(anchor, wanted, passes);
  }
  for (const Condition& condition : conditions) {
    if (condition.test.op != Op::equal || condition.is_bound) continue;
    if (Integer root = solve_equation(step, range, condition.test); passes(root)) return root;
  }
  return wanted;
}

// Where its sides change their order.
Integer Writer::solve_equation(const Step& step, const Range& range, const Expression& equation) {
  const auto order_at = [&](const Integer& units) {
    memory_[step.variable] = value_in(step, units, range.digits);
    return compare_values(memory_.evaluate(equation.operands[0]), memory_.evaluate(equation.operands[1])).value_or(0);
  };
  const bool starts_below = order_at(range.low) < 0;
  return last_passing(range.high, range.low, [&](const Integer& units) {
    const int order = order_at(units);
    return order == 0 || (order < 0) != starts_below;
  });
}

bool Writer::either(const Step& step) { return run(step.body[propose_choice(step, step.body.size())]); }

// What comes next is ours to choose, so a condition on it can be either, unless its variables settle it.
bool Writer::would_be(const Step& step, bool wanted) {
  for (const unsigned answers : {0U, 3U, 1U, 2U}) {
    memory_.look_ahead = [answers](Op op, std::string_view) { return (answers & (op == Op::at_end ? 1U : 2U)) != 0; };
    if (memory_.holds(step.value) == wanted) return wanted;
  }
  return !wanted;
}

std::optional<bool> Writer::decide(const Step& step) {
  if (step.kind == Step::Kind::branch) {
    return looks_ahead(step.value) ? would_be(step, propose_choice(step, 2) == 0) : truth(step);
  }
  return would_be(step, goes_on(step));
}

// A pass of a loop must not look like the loop's end.
bool Writer::pass(const Step& step) {
  const std::size_t start = text_.size();
  if (!Walk::pass(step)) return false;
  if (step.kind != Step::Kind::loop || text_.size() == start || !variables_in(step.value).empty()) return true;
  const std::string_view written = std::string_view(text_).substr(start);
  memory_.look_ahead = [written](Op op, std::string_view text) {
    if (op == Op::line_is) return written.substr(0, written.find('\n')) == text;
    return op == Op::next_is_in && text.find(written[0]) != std::string_view::npos;
  };
  const bool goes_on = memory_.holds(step.value);
  memory_.look_ahead = [](Op, std::string_view) { return false; };
  return goes_on || fail(step, "a pass looks like the end of the loop");
}

}  // namespace gavel::spec

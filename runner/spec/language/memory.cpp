#include "runner/spec/language/memory.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace gavel::spec {
namespace {

constexpr std::size_t kMostFunctionDigits = 100;

Value compared(Op op, const Value& a, const Value& b) {
  if (!a.exists() || !b.exists()) return a.exists() ? b : a;
  const std::optional<int> order = compare_values(a, b);
  if (!order) return Value::none("it compares a string with a number");
  if (*order == 0) return Value::truth(op == Op::less_or_equal || op == Op::equal || op == Op::greater_or_equal);
  return Value::truth(op == Op::unequal || (*order < 0 ? op < Op::equal : op > Op::unequal));
}

void keep_extreme(Op op, std::optional<Value>& best, const Value& value) {
  const Value beats = compared(op == Op::least ? Op::less : Op::greater, value, best.value_or(value));
  if (!best || !beats.exists() || beats.is_true()) best = beats.exists() ? value : beats;
}

Integer product_modulo(const Integer& a, const Integer& b, const Integer& modulus) {
  __extension__ using Wide = __int128;
  if (!modulus.is_small()) return a * b % modulus;
  return static_cast<std::int64_t>(Wide{a.clamped()} * b.clamped() % modulus.clamped());
}

Integer power_modulo(Integer base, Integer exponent, const Integer& modulus) {
  Integer power = 1 % modulus;
  base = (base % modulus + modulus) % modulus;
  for (; exponent > 0; exponent = exponent / 2, base = product_modulo(base, base, modulus)) {
    if (exponent % 2 == 1) power = product_modulo(power, base, modulus);
  }
  return power;
}

// Miller and Rabin's test. These bases make it certain below 3 * 10^24.
bool is_prime(const Integer& number) {
  constexpr std::int64_t kBases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41};
  if (number < 2) return false;
  for (const std::int64_t base : kBases) {
    if (number % base == 0) return number == base;
  }
  const Integer last = number - 1;
  Integer odd = last;
  int doublings = 0;
  for (; odd % 2 == 0; ++doublings) odd = odd / 2;
  return std::all_of(std::begin(kBases), std::end(kBases), [&](const Integer& base) {
    Integer power = power_modulo(base, odd, number);
    if (power == 1) return true;
    for (int i = 1; i < doublings && power != last; ++i) power = product_modulo(power, power, number);
    return power == last;
  });
}

}  // namespace

Memory::Memory(const Description& description) : description_(description), slots_(description.variables.size()) {}

bool Memory::holds(const Expression& condition) {
  const Value value = evaluate(condition);
  return value.exists() && value.is_true();
}

Value Memory::evaluate(const Expression& expression) {
  if (expression.op == Op::constant) return expression.constant;
  if (expression.op == Op::variable) {
    const Value& value = slots_[expression.variable].latest;
    return value.exists() ? value : Value::none(description_.variables[expression.variable].name + " has no value yet");
  }
  ++work;
  if (expression.op == Op::element) return element_at(expression);
  if (expression.op == Op::arithmetic || expression.is_comparison()) return binary(expression);
  if (expression.is_fold()) return fold(expression);
  if (expression.op == Op::letter) return letter(expression);
  if (expression.op == Op::has_edge) return has_edge(expression);
  if (expression.op == Op::power) return power(expression);
  if (expression.op == Op::least || expression.op == Op::greatest) return extreme(expression);
  if (expression.op == Op::unique) return rows_differ(expression);
  if (expression.op == Op::array_has) return array_has(expression);
  return expression.op >= Op::both && expression.op <= Op::line_is ? logic(expression) : function(expression);
}

Value Memory::binary(const Expression& expression) {
  const auto with_left = [&](const Value& left) {
    const Value* right = at_hand(expression.operands[1]);
    return right != nullptr ? combined(expression, left, *right)
                            : combined(expression, left, evaluate(expression.operands[1]));
  };
  const Value* left = at_hand(expression.operands[0]);
  return left != nullptr ? with_left(*left) : with_left(evaluate(expression.operands[0]));
}

Value Memory::combined(const Expression& expression, const Value& left, const Value& right) {
  if (expression.is_comparison()) return compared(expression.op, left, right);
  Value result = calculate(expression.sign, left, right);
  for (const Value* value : {&left, &right, &std::as_const(result)}) {
    if (!value->number.is_small()) work += value->number.digits();
  }
  return result;
}

Value Memory::logic(const Expression& expression) {
  if (expression.op == Op::at_end) return Value::truth(look_ahead(Op::at_end, ""));
  Value first = evaluate(expression.operands[0]);
  if (!first.exists()) return first;
  if (expression.op == Op::negation) return Value::truth(!first.is_true());
  if (expression.op == Op::both || expression.op == Op::either) {
    return first.is_true() == (expression.op == Op::either) ? first : evaluate(expression.operands[1]);
  }
  return first.is_number() ? Value::none("MATCH needs a string")
                           : Value::truth(look_ahead(expression.op, first.text()));
}

Value Memory::function(const Expression& expression) {
  if (!expression) return Value::none("something is missing");
  Value value = evaluate(expression.operands[0]);
  const Value second = expression.op == Op::gcd ? evaluate(expression.operands[1]) : value;
  if (!value.exists() || !second.exists()) return value.exists() ? second : value;
  if (expression.op == Op::length) {
    if (value.is_number() && !description_.has_fields) return Value::none("STRLEN needs a string");
    return value.is_number() ? Integer(static_cast<std::int64_t>(value.floor().digits())) : value.number;
  }
  if (expression.op == Op::root) {
    work += 20;
    return square_root(value);
  }
  value.number = magnitude(value.number);
  if (expression.op == Op::absolute) return value.is_number() ? value : Value::none("abs() needs a number");
  if (value.kind != Value::Kind::integer || second.kind != Value::Kind::integer ||
      std::max(value.number.digits(), second.number.digits()) > kMostFunctionDigits) {
    return Value::none("gcd() and prime() need whole numbers of up to 100 digits");
  }
  work += value.number.is_small() ? 5 : 10'000;
  if (expression.op == Op::prime) return Value::truth(is_prime(second.number));
  for (Integer other = magnitude(second.number); other > 0;) value.number = std::exchange(other, value.number % other);
  return value;
}

Value Memory::power(const Expression& expression) {
  std::vector<Integer> numbers;
  for (const Expression& operand : expression.operands) {
    Value value = evaluate(operand);
    if (!value.exists()) return value;
    if (value.kind != Value::Kind::integer || value.number.digits() > kMostFunctionDigits)
      return Value::none("pow() needs whole numbers of up to 100 digits");
    work += value.number.is_small() ? 10 : 10'000;
    numbers.push_back(value.number);
  }
  if (numbers[1] < 0 || numbers[2] < 1) return Value::none("pow() needs an exponent from 0, and a modulus from 1");
  return power_modulo(numbers[0], numbers[1], numbers[2]);
}

Value Memory::letter(const Expression& expression) {
  Value text = evaluate(expression.operands[0]);
  Value index = evaluate(expression.operands[1]);
  if (!text.exists() || !index.exists()) return text.exists() ? index : text;
  if (index.kind != Value::Kind::integer || index.number < 1 ||
      index.number > static_cast<std::int64_t>(text.text().size()))
    return Value::none("there is no " + name_of(expression));
  return Value::of_text({text.text()[index.number.clamped() - 1]});
}

Value Memory::has_edge(const Expression& expression) {
  const std::optional<Index> index = index_of(expression.operands);
  return index ? Value::truth(slots_[expression.variable].elements.at(*index).exists()) : no_index_;
}

Value Memory::extreme(const Expression& expression) {
  std::optional<Value> best;
  for (const Expression& operand : expression.operands) keep_extreme(expression.op, best, evaluate(operand));
  if (expression.variable >= 0) {
    Slot& slot = slots_[expression.variable];
    std::optional<Value>& known = expression.op == Op::least ? slot.least : slot.greatest;
    if (!known)
      work +=
          slot.elements.for_each([&](const Index&, const Value& value) { keep_extreme(expression.op, known, value); });
    best = known;
  }
  return best ? *best : Value::none("an empty array has no min or max");
}

Value Memory::array_has(const Expression& expression) {
  Value wanted = evaluate(expression.operands[0]);
  if (!wanted.exists()) return wanted;
  Slot& slot = slots_[expression.variable];
  if (!slot.counts) {
    slot.counts.emplace();
    work += slot.elements.for_each([&](const Index&, const Value& value) { ++(*slot.counts)[to_key(value)]; });
  }
  const auto count = slot.counts->find(to_key(wanted));
  return Value::truth(count != slot.counts->end() && count->second > 0);
}

Value Memory::rows_differ(const Expression& expression) {
  std::unordered_set<std::string> rows;
  std::size_t cells = 0;
  std::size_t row_count = 0;
  bool aligned = true;
  work += slots_[expression.operands[0].variable].elements.for_each([&](const Index& index, const Value&) {
    std::string row;
    for (const Expression& array : expression.operands) {
      const Value value = slots_[array.variable].elements.at(index);
      aligned = aligned && value.exists();
      row += to_key(value);
    }
    rows.insert(std::move(row));
    ++row_count;
  });
  for (const Expression& array : expression.operands) {
    work += slots_[array.variable].elements.for_each([&](const Index&, const Value&) { ++cells; });
  }
  return Value::truth(aligned && rows.size() == row_count && cells == row_count * expression.operands.size());
}

std::optional<Memory::Index> Memory::index_of(const std::vector<Expression>& parts) {
  const Value* sole = parts.size() == 1 ? at_hand(parts[0]) : nullptr;
  if (sole != nullptr && sole->number.is_small() && sole->number.sign() >= 0) return Index{sole->number.clamped()};
  Index index;
  for (const Expression& part : parts) {
    Value value = evaluate(part);
    if (!value.exists()) {
      no_index_ = value;
      return std::nullopt;
    }
    if (parts.size() == 2 && value.kind == Value::Kind::real && value.floor() == value.ceiling()) value = value.floor();
    const std::int64_t number = value.is_small_integer() ? value.number.clamped() : -1;
    if (parts.size() == 1 && number >= 0) {
      index.position = number;
    } else if (parts.size() == 2 && index.key.empty() && number >= 0 && number < Elements::kPairBase) {
      index.pair = std::max<std::int64_t>(index.pair, 0) * Elements::kPairBase + number;
    } else {
      if (index.pair >= 0) index.key = to_key(Integer(std::exchange(index.pair, -1)));
      index.key += to_key(value);
    }
  }
  return index;
}

void Memory::put(Slot& slot, const Index& index, const Value& value) {
  if (slot.counts) {
    if (const Value old = slot.elements.at(index); old.exists()) --(*slot.counts)[to_key(old)];
    if (value.exists()) ++(*slot.counts)[to_key(value)];
  }
  // The element that is replaced may have been one of them.
  if ((slot.least || slot.greatest) && slot.elements.at(index).exists()) slot.least = slot.greatest = std::nullopt;
  if (slot.least && value.exists()) keep_extreme(Op::least, slot.least, value);
  if (slot.greatest && value.exists()) keep_extreme(Op::greatest, slot.greatest, value);
  slot.elements.put(index, value);
}

Value Memory::element_at(const Expression& expression) {
  const std::optional<Index> index = index_of(expression.operands);
  if (Value value = index ? slots_[expression.variable].elements.at(*index) : Value(); value.exists()) return value;
  if (index && slots_[expression.variable].otherwise.exists()) return slots_[expression.variable].otherwise;
  if (is_naming_) return {};
  Value cause = no_index_;
  const std::string name = name_of(expression);
  return index ? Value::none("there is no " + name) : cause;
}

std::string Memory::name_of(const Expression& element) {
  if (element.op == Op::letter) return name_of(name_of(element.operands[0]), {element.operands[1]});
  const Variable& array = description_.variables[element.variable];
  return array.kind == Variable::Kind::list ? array.name : name_of(array.name, element.operands);
}

std::string Memory::name_of(const std::string& array, const std::vector<Expression>& index) {
  // An index that has no value must not be named in turn, as that would double the time at each level.
  if (is_naming_) return array;
  is_naming_ = true;
  std::string name = array;
  for (const Expression& part : index) {
    const std::uint64_t before = work;
    const Value value = evaluate(part);
    if (part.op == Op::element) work = before;  // which steers a writer's choices
    name += "[" + (value.exists() ? for_message(value) : "...") + "]";
  }
  is_naming_ = false;
  return array.empty() ? "" : name;
}

bool Memory::store(const Step& step, Value&& value) {
  Slot& slot = slots_[step.variable];
  if (!step.index.empty() && description_.variables[step.variable].keeps_elements) {
    const std::optional<Index> index = index_of(step.index);
    if (!index) return false;
    put(slot, *index, value);
  }
  value.kind == Value::Kind::integer ? slot.latest.set(value.number) : void(slot.latest = std::move(value));
  return true;
}

void Memory::forget(int variable, Value otherwise) { slots_[variable] = {{}, std::move(otherwise)}; }

std::size_t Memory::mark() {
  ++marks_;
  return changes_.size();
}

void Memory::release(std::size_t mark, bool undo) {
  for (; undo && changes_.size() > mark; changes_.pop_back()) {
    Change& change = changes_.back();
    Slot& slot = slots_[change.variable];
    slot.latest = std::move(change.latest);
    if (change.index) put(slot, *change.index, change.element);
  }
  if (--marks_ == 0) changes_.clear();
}

bool Memory::store_undoably(const Step& step, Value&& value) {
  if (marks_ > 0) {
    const Slot& slot = slots_[step.variable];
    const std::optional<Index> index = step.index.empty() ? std::nullopt : index_of(step.index);
    changes_.push_back({step.variable, index, slot.latest, index ? slot.elements.at(*index) : Value()});
  }
  return store(step, std::move(value));
}

}  // namespace gavel::spec

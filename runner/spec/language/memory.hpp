#pragma once

#include <unordered_map>

#include "runner/spec/language/elements.hpp"
#include "runner/spec/language/model.hpp"

namespace gavel::spec {

inline constexpr const char* kTooManySteps = "this takes too many steps";
// Of Memory::work, for a value that takes up memory though nothing was read.
inline constexpr std::uint64_t kWorkOfKeeping = 16;

// The variables during one walk through a description.
class Memory {
 public:
  explicit Memory(const Description& description);

  // Without a value, it says why.
  Value evaluate(const Expression& expression);
  // The value of a constant or a variable, if that is a whole number, without a copy; else null.
  const Value* at_hand(const Expression& expression) const {
    const Value* value = expression.op == Op::variable ? &slots_[expression.variable].latest : &expression.constant;
    return value->kind == Value::Kind::integer ? value : nullptr;
  }
  bool holds(const Expression& condition);

  Value& operator[](int variable) { return slots_[variable].latest; }
  // Sets the step's variable, and its element. False if the index has no value.
  bool store(const Step& step, Value&& value);
  // Its elements are `otherwise` until they are set.
  void forget(int variable, Value otherwise);

  // Between these two, store_undoably() can be taken back. They nest.
  std::size_t mark();
  void release(std::size_t mark, bool undo);
  bool store_undoably(const Step& step, Value&& value);

  // "a[3]"
  std::string name_of(const Step& step) { return name_of(step.words, step.index); }
  std::string name_of(const Expression& element);
  std::string name_of(const std::string& array, const std::vector<Expression>& index);

  // Answers the conditions that look at the input.
  std::function<bool(Op, std::string_view)> look_ahead = [](Op, std::string_view) { return false; };
  // Roughly, how much has been done.
  std::uint64_t work = 0;
  std::uint64_t most_work = UINT64_MAX;
  bool out_of_work() const { return work > most_work; }

 private:
  struct Slot {
    Value latest;
    Value otherwise;
    Elements elements;
    std::optional<std::unordered_map<std::string, int>> counts;  // of each value, once they are asked for
    std::optional<Value> least;                                  // likewise
    std::optional<Value> greatest;
  };
  using Index = Elements::Index;
  struct Change {
    int variable;
    std::optional<Index> index;
    Value latest;
    Value element;
  };

  struct Folding;

  std::optional<Index> index_of(const std::vector<Expression>& parts);
  static void put(Slot& slot, const Index& index, const Value& value);
  Value element_at(const Expression& expression);
  Value binary(const Expression& expression);
  Value combined(const Expression& expression, const Value& left, const Value& right);
  Value logic(const Expression& expression);
  Value function(const Expression& expression);
  Value extreme(const Expression& expression);
  Value array_has(const Expression& expression);
  Value rows_differ(const Expression& expression);
  Value has_edge(const Expression& expression);
  Value letter(const Expression& expression);
  Value power(const Expression& expression);
  Value fold(const Expression& expression);
  bool fold_from(Folding& folding, std::size_t operand);
  bool add_term(Folding& folding, std::size_t operand);
  Value add_row(Folding& folding, std::size_t operand, const Value& first);

  const Description& description_;
  std::vector<Slot> slots_;
  std::vector<Change> changes_;
  Value no_index_;  // why index_of() last gave nothing
  int marks_ = 0;
  bool is_naming_ = false;
};

}  // namespace gavel::spec

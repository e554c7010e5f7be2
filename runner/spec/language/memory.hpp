#pragma once

#include <unordered_map>

#include "runner/spec/language/model.hpp"

namespace gavel::spec {

// The variables during one walk through a description.
class Memory {
 public:
  explicit Memory(const Description& description);

  // Without a value, it says why.
  Value evaluate(const Expression& expression);
  bool holds(const Expression& condition);

  Value& operator[](int variable) { return slots_[variable].latest; }
  // Sets the step's variable, and its element. False if the index has no value.
  bool store(const Step& step, Value value);
  void forget(int variable);

  // Between these two, store_undoably() can be taken back. They nest.
  std::size_t mark();
  void release(std::size_t mark, bool undo);
  bool store_undoably(const Step& step, Value value);

  // "a[3]"
  std::string name_of(const Step& step);

  // Answers the conditions that look at the input.
  std::function<bool(Op, std::string_view)> look_ahead = [](Op, std::string_view) { return false; };
  // Roughly, how much has been done.
  std::uint64_t work = 0;

 private:
  struct Slot {
    Value latest;
    std::vector<Value> dense;  // by one small index
    std::unordered_map<std::string, Value> sparse;
    std::optional<std::unordered_map<std::string, int>> counts;  // of each value, once they are asked for
    std::optional<Value> least;                                  // likewise
    std::optional<Value> greatest;
  };
  struct Index {
    std::int64_t position = -1;  // if it is one small number
    std::string key;
  };
  struct Change {
    int variable;
    std::optional<Index> index;
    Value latest;
    Value element;
  };

  std::optional<Index> index_of(const std::vector<Expression>& parts);
  static Value element(const Slot& slot, const Index& index);
  static void put(Slot& slot, const Index& index, Value value);
  template <typename Visit>
  void for_each_element(const Slot& slot, const Visit& visit);
  Value element_at(const Expression& expression);
  Value logic(const Expression& expression);
  Value function(const Expression& expression);
  Value extreme(const Expression& expression);
  Value array_has(const Expression& expression);
  Value rows_differ(const Expression& expression);

  const Description& description_;
  std::vector<Slot> slots_;
  std::vector<Change> changes_;
  int marks_ = 0;
};

}  // namespace gavel::spec

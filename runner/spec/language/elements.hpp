#pragma once

#include <functional>
#include <unordered_map>

#include "runner/spec/language/number_map.hpp"
#include "runner/spec/language/value.hpp"

namespace gavel::spec {

// The elements of one array. Most are small numbers at one or two small indices, and those take a word or two each.
class Elements {
 public:
  // One of these three.
  struct Index {
    std::int64_t position = -1;  // one small number
    std::int64_t pair = -1;      // two numbers under kPairBase, as its digits
    std::string key{};
  };
  static constexpr std::int64_t kPairBase = std::int64_t{1} << 31;

  // A value that does not exist stands for no element.
  Value at(const Index& index) const;
  void put(const Index& index, const Value& value);
  // Returns how many places it has looked at.
  std::size_t for_each(const std::function<void(const Index&, const Value&)>& visit) const;

 private:
  // A small number as it is, or Integer::kLarge plus a place in `others_`.
  using Cell = std::int64_t;
  static constexpr Cell kEmpty = INT64_MIN;

  Value value_in(Cell cell) const;
  void fill(Cell& cell, const Value& value);

  std::vector<Cell> dense_;
  NumberMap scattered_;  // by a position that lay far beyond those
  NumberMap pairs_;
  std::vector<Value> others_;
  std::unordered_map<std::string, Value> by_key_;
};

}  // namespace gavel::spec

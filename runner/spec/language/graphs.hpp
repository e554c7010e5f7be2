#pragma once

#include <numeric>
#include <utility>

#include "generator/common/random.hpp"
#include "runner/spec/language/model.hpp"

namespace gavel::spec {

// Here vertices count from 0.
using Edge = std::pair<std::int64_t, std::int64_t>;

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parent_(count) { std::iota(parent_.begin(), parent_.end(), 0); }
  std::size_t find(std::size_t item) {
    while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
    return item;
  }
  // Puts the set of `item` into that of `other`. False if they were one.
  bool join(std::size_t item, std::size_t other) {
    const std::size_t root = find(other);
    return std::exchange(parent_[find(item)], root) != root;
  }

 private:
  std::vector<std::size_t> parent_;
};

struct GraphFault {
  std::size_t edge = 0;  // the one at fault, or the last
  std::string cause;
};
std::optional<GraphFault> find_fault(const GraphRules& rules, std::int64_t vertices, std::vector<Edge> edges);

// A graph of one of many shapes, which keeps the rules if any graph of this size can.
std::vector<Edge> random_graph(const GraphRules& rules, std::int64_t vertices, std::int64_t edges, Random& random);

}  // namespace gavel::spec

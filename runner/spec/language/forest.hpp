#pragma once

#include "runner/spec/language/number_map.hpp"

namespace gavel::spec {

// Edges between any numbers, that close no cycle.
class Forest {
 public:
  // False, and not added, if it would close one.
  bool add_edge(std::int64_t from, std::int64_t to) {
    from = root_of(from);
    to = root_of(to);
    if (from != to) parents_[from] = to;
    return from != to;
  }

 private:
  std::int64_t root_of(std::int64_t vertex) {
    std::int64_t root = vertex;
    while (const std::int64_t* parent = parents_.find(root)) root = *parent;
    while (vertex != root) vertex = std::exchange(parents_[vertex], root);
    return root;
  }

  NumberMap parents_;
};

}  // namespace gavel::spec

#include "runner/spec/language/graphs.hpp"

#include <algorithm>
#include <unordered_map>

#include "runner/spec/language/number_map.hpp"

namespace gavel::spec {
namespace {

// The pairs of vertices that have an edge.
class Pairs {
 public:
  explicit Pairs(bool ordered) : ordered_(ordered) {}
  bool take(Edge edge) {
    if (!ordered_ && edge.first > edge.second) std::swap(edge.first, edge.second);
    return std::exchange(taken_[edge.first << 32 | edge.second], 1) == 0;
  }

 private:
  bool ordered_;
  NumberMap taken_;
};

// Gives the vertices that have an edge new numbers, if there are many that have none. Returns the count of numbers.
std::size_t packed(std::int64_t vertices, std::vector<Edge>& edges) {
  if (static_cast<std::size_t>(vertices) <= 2 * edges.size() + 2) return vertices;
  std::unordered_map<std::int64_t, std::int64_t> numbers;
  for (Edge& edge : edges) {
    for (std::int64_t* end : {&edge.first, &edge.second}) *end = numbers.emplace(*end, numbers.size()).first->second;
  }
  return numbers.size();
}

std::optional<std::size_t> edge_on_cycle(std::size_t vertices, const std::vector<Edge>& edges) {
  std::vector<std::vector<std::int64_t>> successors(vertices);
  std::vector<std::size_t> waiting(vertices);
  for (const auto& [from, to] : edges) {
    successors[from].push_back(to);
    ++waiting[to];
  }
  std::vector<std::size_t> free;
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    if (waiting[vertex] == 0) free.push_back(vertex);
  }
  for (std::size_t i = 0; i < free.size(); ++i) {
    for (const std::int64_t next : successors[free[i]]) {
      if (--waiting[next] == 0) free.push_back(next);
    }
  }
  if (free.size() == vertices) return std::nullopt;
  // Going backwards from any vertex that is left ends up on a cycle.
  std::vector<std::size_t> entering(vertices);
  std::size_t edge = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (waiting[edges[i].first] > 0) edge = entering[edges[i].second] = i;
  }
  for (std::size_t i = 0; i < vertices; ++i) edge = entering[edges[edge].first];
  return edge;
}

// The vertices have a hidden order, in which the edges of an acyclic graph lead upwards. They get their labels last.
class GraphMaker {
 public:
  GraphMaker(const GraphRules& rules, std::int64_t vertices, std::int64_t edges, Random& random)
      : rules_(rules),
        all_(vertices),
        used_(static_cast<int>(std::min(vertices, 2 * edges + 2))),
        wanted_(edges),
        random_(random),
        pairs_(has_both_ways()) {}

  std::vector<Edge> make() {
    const bool is_forest = rules_.acyclic && !rules_.directed;
    if (rules_.connected || is_forest || random_.percent(60)) add_tree();
    if (!is_forest) add_others();
    if (random_.percent(60)) random_.shuffle(edges_);
    relabel();
    return std::move(edges_);
  }

 private:
  enum class TreeShape { path, star, caterpillar, binary, bushy, deep, broom, count };
  enum class EdgeShape { uniform, near, hub, bipartite, clique, repeated, count };

  bool has_both_ways() const { return rules_.directed && !rules_.acyclic; }

  int parent(TreeShape shape, int vertex, int spine) {
    switch (shape) {
      case TreeShape::path:
        return vertex - 1;
      case TreeShape::star:
        return 0;
      case TreeShape::caterpillar:
        return vertex < spine ? vertex - 1 : random_.below(spine);
      case TreeShape::binary:
        return (vertex - 1) / 2;
      case TreeShape::deep:
        return vertex - 1 - random_.below(std::min(vertex, 3));
      case TreeShape::broom:
        return std::min(vertex, spine) - 1;
      default:
        return random_.below(vertex);
    }
  }

  void add_tree() {
    const auto shape = static_cast<TreeShape>(random_.below(static_cast<int>(TreeShape::count)));
    const int spine = std::max(used_ / 2, 1);
    const int backwards = has_both_ways() ? random_.pick({0, 0, 50, 100}) : 0;
    for (int vertex = 1; vertex < used_; ++vertex) {
      edges_.emplace_back(parent(shape, vertex, spine), vertex);
      if (random_.percent(backwards)) std::swap(edges_.back().first, edges_.back().second);
    }
    if (edges_.size() > wanted_) {
      if (random_.percent(50)) random_.shuffle(edges_);
      edges_.resize(wanted_);
    }
    for (const Edge& edge : edges_) allows(edge);
  }

  bool allows(Edge edge) {
    if (edge.first == edge.second && (rules_.simple || rules_.acyclic)) return false;
    return !rules_.simple || pairs_.take(edge);
  }

  Edge any_edge(EdgeShape shape) {
    if (shape == EdgeShape::repeated && !edges_.empty() && random_.percent(50)) return random_.pick(edges_);
    int from = random_.below(used_);
    int to = random_.below(used_);
    if (shape == EdgeShape::near) to = (from + random_.below(4)) % used_;
    if (shape == EdgeShape::hub) from = random_.below(std::min(used_, 2));
    if (shape == EdgeShape::bipartite && (from + to) % 2 == 0) to = (to + 1) % used_;
    if (!has_both_ways() && from > to) std::swap(from, to);
    return {from, to};
  }

  // What chance does not fill is taken in order, which makes a clique.
  void add_others() {
    const auto shape = static_cast<EdgeShape>(random_.below(static_cast<int>(EdgeShape::count)));
    Edge next{0, 0};
    while (edges_.size() < wanted_ && used_ > 0) {
      bool added = false;
      for (int tries = shape == EdgeShape::clique && rules_.simple ? 3 : 0; tries < 3 && !added; ++tries) {
        const Edge edge = any_edge(tries == 0 ? shape : EdgeShape::uniform);
        added = allows(edge);
        if (added) edges_.push_back(edge);
      }
      if (!added && !add_next_in_order(next)) return;
    }
  }

  // False if there is none left.
  bool add_next_in_order(Edge& next) {
    for (const std::size_t before = edges_.size(); edges_.size() == before;) {
      next = next.first + 1 < next.second ? Edge{next.first + 1, next.second} : Edge{0, next.second + 1};
      if (next.second >= used_ && (rules_.simple || used_ < 2)) return false;
      if (next.second >= used_) next = {0, 1};
      for (const Edge& edge : {next, has_both_ways() ? Edge{next.second, next.first} : next}) {
        if (edges_.size() < wanted_ && allows(edge)) edges_.push_back(edge);
      }
    }
    return true;
  }

  void relabel() {
    std::vector<std::int64_t> labels(used_);
    // The first and the last vertex always take part.
    const std::int64_t stride = used_ > 1 && random_.percent(50) ? (all_ - 1) / (used_ - 1) : 1;
    for (int i = 0; i < used_; ++i) labels[i] = i + 1 == used_ ? all_ - 1 : i * stride;
    const int order = random_.below(4);
    if (order == 0) std::reverse(labels.begin(), labels.end());
    if (order >= 2) random_.shuffle(labels);
    const int flipped = rules_.directed ? 0 : random_.pick({0, 50, 50, 100});
    for (Edge& edge : edges_) {
      edge = {labels[edge.first], labels[edge.second]};
      if (random_.percent(flipped)) std::swap(edge.first, edge.second);
    }
  }

  const GraphRules& rules_;
  std::int64_t all_;
  int used_;
  std::size_t wanted_;
  Random& random_;
  Pairs pairs_;
  std::vector<Edge> edges_;
};

}  // namespace

std::optional<GraphFault> find_fault(const GraphRules& rules, std::int64_t vertices, std::vector<Edge> edges) {
  const std::size_t count = packed(vertices, edges);
  Pairs pairs(rules.directed);
  DisjointSets parts(count);
  std::int64_t part_count = vertices;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const auto [from, to] = edges[i];
    if (from == to && (rules.simple || rules.acyclic)) return GraphFault{i, "this edge joins a vertex to itself"};
    if (rules.simple && !pairs.take(edges[i]))
      return GraphFault{i, "this edge came before, but the graph must be simple"};
    if (parts.join(from, to)) {
      --part_count;
    } else if (rules.acyclic && !rules.directed) {
      return GraphFault{i, "this edge closes a cycle"};
    }
  }
  if (rules.acyclic && rules.directed) {
    if (const auto edge = edge_on_cycle(count, edges)) return GraphFault{*edge, "this edge is on a cycle"};
  }
  if (!rules.connected || part_count <= 1) return std::nullopt;
  return GraphFault{edges.size() - 1, "the graph has " + std::to_string(part_count) + " parts, but must be connected"};
}

std::vector<Edge> random_graph(const GraphRules& rules, std::int64_t vertices, std::int64_t edges, Random& random) {
  return GraphMaker(rules, vertices, edges, random).make();
}

}  // namespace gavel::spec

#include "runner/spec/shrink/removals.hpp"

#include <algorithm>
#include <set>

#include "runner/spec/language/graphs.hpp"

namespace gavel::spec {
namespace {

// A number beyond this counts nothing that is worth removing one by one.
constexpr std::int64_t kMostItems = 20'000'000;

std::int64_t whole_number(const Anatomy& anatomy, std::size_t part) {
  return Integer::parse(anatomy.token(part)).clamped();
}

}  // namespace

Items::Items(const Anatomy& anatomy, std::size_t part) : anatomy_(anatomy), part_(part) {
  const Part& own = anatomy.parts[part];
  const Step::Kind kind = own.step->kind;
  const bool is_text = kind == Step::Kind::text || kind == Step::Kind::pattern;
  if ((is_text && own.owner == Part::kNone) || (kind == Step::Kind::loop && own.kind == Part::Kind::loop)) {
    size_ = own.length;
    lists_ = {part};
  }
  if (kind != Step::Kind::integer || own.step->hints.use == Hints::Use::value) return;
  std::vector<std::pair<std::size_t, std::size_t>> open;  // loops and their passes
  for (std::size_t i = part + 1; i < anatomy.parts.size() && anatomy.parts[i].step != own.step; ++i) {
    const Part& later = anatomy.parts[i];
    while (!open.empty() && anatomy.parts[open.back().first].end <= i) open.pop_back();
    if (later.kind == Part::Kind::loop) open.emplace_back(i, i);
    if (later.kind == Part::Kind::pass && !open.empty()) open.back().second = i;
    if (later.owner != part) continue;
    if (later.step->kind != Step::Kind::integer) {
      lists_.push_back(i);
      continue;
    }
    const auto [loop, pass] =
        open.empty() ? std::pair<std::size_t, std::size_t>(Part::kNone, Part::kNone) : open.back();
    references_.push_back({i, whole_number(anatomy, i) - later.step->hints.first, loop, pass});
  }
  const std::int64_t count = whole_number(anatomy, part);
  if (count > 0 && count <= kMostItems && (!lists_.empty() || !references_.empty())) size_ = count;
}

std::vector<std::size_t> Items::passes_of(std::size_t loop) const {
  std::vector<std::size_t> passes;
  for (std::size_t pass = loop + 1; pass < anatomy_.parts[loop].end; pass = anatomy_.parts[pass].end)
    passes.push_back(pass);
  return passes;
}

void Items::lower(std::size_t count, std::size_t by, Edit& edit) const {
  const auto changed = edit.tokens.find(count);
  const std::int64_t now = changed == edit.tokens.end() ? whole_number(anatomy_, count) : std::stoll(changed->second);
  edit.tokens[count] = std::to_string(now - static_cast<std::int64_t>(by));
}

// A list with fewer entries than there are items, such as each vertex's parent, lacks the first ones.
void Items::drop_by_position(std::size_t list, std::size_t from, std::size_t to, bool adds_up, Edit& edit) const {
  const std::size_t length = anatomy_.parts[list].length;
  const std::size_t lacking = std::min(from, size_ - std::min(size_, length));
  const std::size_t first = std::min(from - lacking, length);
  const std::size_t last = std::min(to - lacking, length);
  if (anatomy_.parts[list].kind == Part::Kind::value) {
    edit.tokens[list] = std::string(anatomy_.token(list)).erase(first, last - first);
    return;
  }
  const std::vector<std::size_t> passes = passes_of(list);
  for (std::size_t i = first; i < last; ++i) edit.dropped.push_back(passes[i]);
  if (!adds_up || first == 0 || first == last) return;
  const auto holds_number = [&](std::size_t pass) {
    return pass + 1 < anatomy_.parts[pass].end && anatomy_.parts[pass + 1].step->kind == Step::Kind::integer;
  };
  if (!holds_number(passes[first - 1]) || !holds_number(passes[first])) return;
  const auto number_in = [&](std::size_t pass) { return Integer::parse(anatomy_.token(pass + 1)); };
  edit.tokens[passes[first - 1] + 1] = (number_in(passes[first - 1]) + number_in(passes[first])).text();
}

// The vertex that each becomes. The edges that vanish go into `gone`, by their loop.
std::vector<std::int64_t> Items::contracted(std::size_t from, std::size_t to,
                                            std::map<std::size_t, std::vector<std::size_t>>& gone) const {
  const auto is_removed = [&](std::size_t vertex) { return vertex >= from && vertex < to; };
  std::vector<std::pair<const Reference*, const Reference*>> edges;
  for (std::size_t i = 0; i + 1 < references_.size(); ++i) {
    const Reference& a = references_[i];
    const Reference& b = references_[i + 1];
    const bool in_range = std::min(a.item, b.item) >= 0 && std::max(a.item, b.item) < static_cast<std::int64_t>(size_);
    if (anatomy_.parts[a.part].step->end == 1 && in_range) edges.emplace_back(&a, &b);
  }
  DisjointSets merged(size_);
  std::set<std::pair<std::size_t, std::size_t>> seen;
  std::vector<bool> vanished(edges.size());
  for (std::size_t i = 0; i < edges.size(); ++i) {
    std::size_t a = merged.find(edges[i].first->item);
    std::size_t b = merged.find(edges[i].second->item);
    if (!is_removed(a)) std::swap(a, b);
    vanished[i] = is_removed(a) && merged.join(a, b);
  }
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Reference& tail = *edges[i].first;
    const GraphRules& rules = *anatomy_.parts[tail.loop].step->graph;
    std::pair ends(merged.find(tail.item), merged.find(edges[i].second->item));
    if (!rules.directed && ends.first > ends.second) std::swap(ends.first, ends.second);
    const bool is_refused = rules.simple && (ends.first == ends.second || (!vanished[i] && !seen.insert(ends).second));
    if (vanished[i] || is_refused) gone[tail.loop].push_back(tail.pass);
  }
  std::vector<std::int64_t> becomes(edges.empty() ? 0 : size_);
  for (std::size_t i = 0; i < becomes.size(); ++i) becomes[i] = static_cast<std::int64_t>(merged.find(i));
  return becomes;
}

// With `gone`, the passes that point at a removed item go into that, by their loop.
void Items::renumber(std::size_t from, std::size_t to, const std::vector<std::int64_t>& becomes, Edit& edit,
                     std::map<std::size_t, std::vector<std::size_t>>* gone) const {
  const auto first = static_cast<std::int64_t>(from);
  const auto last = static_cast<std::int64_t>(to);
  for (const Reference& reference : references_) {
    std::int64_t item = reference.item;
    if (static_cast<std::size_t>(item) < becomes.size()) item = becomes[item];
    if (gone != nullptr && item >= first && item < last && reference.loop != Part::kNone) {
      std::vector<std::size_t>& passes = (*gone)[reference.loop];
      if (passes.empty() || passes.back() != reference.pass) passes.push_back(reference.pass);
    }
    if (item >= first) item = item >= last ? item - (last - first) : std::max<std::int64_t>(first - 1, 0);
    if (item != reference.item) {
      edit.tokens[reference.part] = std::to_string(item + anatomy_.parts[reference.part].step->hints.first);
    }
  }
}

std::optional<Edit> Items::without(std::size_t from, std::size_t to, Way way) const {
  const bool renumbers = way == Way::renumber || way == Way::drop || way == Way::contract;
  if ((renumbers && references_.empty()) || (way == Way::add_up && (to != from + 1 || from == 0))) return std::nullopt;
  Edit edit;
  std::map<std::size_t, std::vector<std::size_t>> gone;
  const std::vector<std::int64_t> becomes =
      way == Way::contract ? contracted(from, to, gone) : std::vector<std::int64_t>();
  if (way == Way::contract && becomes.empty()) return std::nullopt;
  if (renumbers) renumber(from, to, becomes, edit, way == Way::drop ? &gone : nullptr);
  if (way == Way::drop && gone.empty()) return std::nullopt;
  for (const auto& [loop, passes] : gone) {
    edit.dropped.insert(edit.dropped.end(), passes.begin(), passes.end());
    const std::size_t count = anatomy_.parts[loop].owner;
    if (count != Part::kNone && count != part_) lower(count, passes.size(), edit);
  }
  for (const std::size_t list : lists_) {
    if (gone.count(list) == 0) drop_by_position(list, from, to, way == Way::add_up, edit);
  }
  if (anatomy_.parts[part_].step->kind == Step::Kind::integer) lower(part_, to - from, edit);
  return edit;
}

}  // namespace gavel::spec

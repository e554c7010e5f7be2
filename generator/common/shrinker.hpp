#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gavel {

// Candidate number `index` among the simpler inputs made from `input`, or nothing past the last one.
using Shrink = std::optional<std::string> (*)(std::string_view input, std::size_t index);

// Lets a shrinker walk through its cuts in order and build only the one that was asked for:
//   for (const Span span : spans(cases.size())) if (wanted.next()) return format(without(cases, span));
class Countdown {
 public:
  explicit Countdown(std::size_t index) : index_(index) {}
  bool next() { return seen_++ == index_; }

 private:
  std::size_t index_;
  std::size_t seen_ = 0;
};

// The items from `begin` up to, but without, `end`.
struct Span {
  std::size_t begin;
  std::size_t end;
};

// The halves of `count` items, then their quarters, and so on down to single items, or until a further level would
// have more than `max_pieces`. Never all the items at once.
std::vector<Span> spans(std::size_t count, std::size_t max_pieces = 64);

template <typename Items>
Items without(Items items, Span span) {
  items.erase(items.begin() + span.begin, items.begin() + span.end);
  return items;
}

// `shrinker N < input`, as docs/problems.md describes it. A malformed input has no candidates.
int shrinker_main(int argc, char** argv, Shrink shrink);

}  // namespace gavel

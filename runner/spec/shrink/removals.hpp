#pragma once

#include "runner/spec/shrink/replay.hpp"

// Edits that take things out of an input, and keep its counts and references right.
namespace gavel::spec {

// What one part of an input counts: elements, cases, vertices or letters.
class Items {
 public:
  // The part is a count, a loop that has no count, or a text that has none.
  Items(const Anatomy& anatomy, std::size_t part);

  // 0 if the part counts nothing.
  std::size_t size() const { return size_; }

  // What becomes of values that point at the items.
  enum class Way {
    renumber,  // those that pointed at a removed item point at its neighbour
    drop,      // the passes that hold such values go too
    contract,  // a removed vertex is merged into one next to it
    keep,      // they only stay within their range
    add_up,    // as `keep`, and a removed number is added to the one before it
  };
  // Nothing if that way does not apply, or would do what another does.
  std::optional<Edit> without(std::size_t from, std::size_t to, Way way) const;

 private:
  struct Reference {
    std::size_t part;
    std::int64_t item;
    std::size_t loop;  // the innermost, and the pass of it; or Part::kNone
    std::size_t pass;
  };

  std::vector<std::size_t> passes_of(std::size_t loop) const;
  void drop_by_position(std::size_t list, std::size_t from, std::size_t to, bool adds_up, Edit& edit) const;
  std::vector<std::int64_t> contracted(std::size_t from, std::size_t to,
                                       std::map<std::size_t, std::vector<std::size_t>>& gone) const;
  void renumber(std::size_t from, std::size_t to, const std::vector<std::int64_t>& becomes, Edit& edit,
                std::map<std::size_t, std::vector<std::size_t>>* gone) const;
  void lower(std::size_t count, std::size_t by, Edit& edit) const;

  const Anatomy& anatomy_;
  std::size_t part_;
  std::size_t size_ = 0;
  std::vector<std::size_t> lists_;  // the loops and texts that have an entry for each item
  std::vector<Reference> references_;
};

}  // namespace gavel::spec

#pragma once

#include <map>
#include <set>

#include "runner/spec/language/model.hpp"

namespace gavel::spec {

// Which bounds of a description some inputs reach. One that is over 100 in size is reached within a tenth, as is a
// sum's.
class Coverage {
 public:
  using Bounds = std::set<std::size_t>;

  explicit Coverage(const Description& description) : description_(description) {}

  // Those that it reaches. An input that is not valid counts for nothing.
  Bounds add(std::string_view input);
  // Among those of the values that have come up.
  Bounds missed() const;

  static bool is_upper(std::size_t bound) { return bound % 2 == 1; }
  Place place_of(std::size_t bound) const { return records_.at(bound).place; }
  // "n at its upper bound 200000 (the greatest is 1000)"
  std::string words_for(std::size_t bound) const;

 private:
  struct Record {
    Place place;
    std::string name;
    Value limit;  // if it is a constant
    Value nearest;
    bool is_reached = false;
  };
  class Watcher;

  const Description& description_;
  std::map<std::size_t, Record> records_;
};

}  // namespace gavel::spec

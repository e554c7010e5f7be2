#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/spec/language/value.hpp"

namespace gavel::spec {

struct Description;

// The least and the greatest value of each name in some inputs. Of a text, that is its length.
class Ranges {
 public:
  struct Range {
    std::string name;  // "n", or "len(s)"
    Value low;
    Value high;
  };

  Ranges() = default;
  // An input that is not valid has none.
  Ranges(const Description& description, std::string_view input);

  void add(const Ranges& other);
  // In the order in which they were first met.
  const std::vector<Range>& all() const { return ranges_; }

 private:
  void add(const Range& range);

  std::vector<Range> ranges_;
};

}  // namespace gavel::spec

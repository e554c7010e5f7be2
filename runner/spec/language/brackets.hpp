#pragma once

#include <string>
#include <string_view>

namespace gavel::spec {

// A balanced text of these `pairs`, such as "()[]", that agrees with `text` for as long as one can. It is as long, less
// any odd bracket at the end.
inline std::string balanced(std::string_view text, std::string_view pairs) {
  std::string made;
  std::string closing;
  for (std::size_t left = text.size() / 2 * 2; left > 0; --left) {
    const std::size_t bracket = pairs.find(text[made.size()]) % pairs.size();
    if (closing.size() == left || (bracket % 2 == 1 && !closing.empty())) {
      made += closing.back();
      closing.pop_back();
    } else {
      made += pairs[bracket / 2 * 2];
      closing += pairs[bracket / 2 * 2 + 1];
    }
  }
  return made;
}

}  // namespace gavel::spec

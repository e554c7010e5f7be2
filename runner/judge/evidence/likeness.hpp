#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gavel {

// The one way in which an output differs from the answer.
struct Likeness {
  std::string kind;  // of a Cause
  std::string text;  // it quotes neither
  std::string got;   // the first part that differs, where that can be told
  std::string expected;

  // Then the output may well be another right answer.
  bool is_reordering() const { return kind.ends_with("-order"); }
};

// For an output that was rejected. `printable_text` is all that the program could have copied words from: its source
// and its input. An answer's word that is there may have been left out for a reason, which is no matter of wording.
std::optional<Likeness> find_likeness(std::string_view output, std::string_view answer,
                                      std::string_view printable_text);

// Each without the white space around it.
std::vector<std::string_view> sorted_lines(std::string_view text);

}  // namespace gavel

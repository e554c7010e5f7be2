#pragma once

#include <set>

#include "runner/model/task.hpp"

// Small inputs are made without a look at the tests. These rules keep out one that is like a secret test by chance.
namespace gavel {

// In bytes. No longer input is shown.
inline constexpr std::size_t kLongestSmallInput = 250;

class SecretTests {
 public:
  explicit SecretTests(const Task& task);

  // Whether a small input is a secret test but for spacing or the spelling of numbers, or holds the whole of one that
  // has several tokens.
  bool has_one_in(std::string_view input) const;
  // Whether any secret test has one of these runs of tokens. It reads them all.
  bool contain_any(const std::vector<std::string>& parts) const;

 private:
  std::vector<fs::path> files_;
  // The small ones, in two forms.
  std::set<std::string> unspaced_;
  std::set<std::string> plain_;
  std::vector<std::string> longer_;  // those of the plain ones that have several tokens
};

// The shortest runs of its tokens that are varied enough to be recognised. The description's own words and bounds tell
// nothing, as every input has them.
std::vector<std::string> recognisable_parts(std::string_view input, std::string_view description);

}  // namespace gavel

#pragma once

#include <bitset>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// POSIX's extended regular expressions, on bytes. std::regex cannot make a string that matches, and overflows the stack
// on a long one.
namespace gavel::spec {

using Characters = std::bitset<256>;
inline bool has(const Characters& characters, char c) { return characters[static_cast<unsigned char>(c)]; }
// Those to write, in order: the printable ones, if there are any.
std::string usable(const Characters& characters);

struct Pattern {
  enum class Kind { character, sequence, choice, repeat, input_end };
  static constexpr std::int64_t kAny = 1'000'000'000;

  Kind kind = Kind::sequence;
  Characters characters;
  std::vector<Pattern> parts;
  std::int64_t fewest = 1;  // of a repeat
  std::int64_t most = 1;
};

// Throws std::invalid_argument with the cause.
Pattern parse_pattern(std::string_view text);

// The length of the longest match at the start of `text`.
std::optional<std::size_t> longest_match(const Pattern& pattern, std::string_view text);

// Gives a number from the first to the second: a count of repeats if the third is true, and else an index.
using PickNumber = std::function<std::int64_t(std::int64_t, std::int64_t, bool)>;
// A string that matches. It repeats nothing more than it must once it is longer than `room`.
std::string sample(const Pattern& pattern, const PickNumber& pick, std::size_t room);

}  // namespace gavel::spec

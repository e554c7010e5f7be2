#pragma once

#include "runner/explain/inquiry.hpp"

// The experiment behind most causes: change one thing in the source, and grade that under the same rules.
namespace gavel {

struct Edit {
  std::size_t file = 0;
  std::size_t offset = 0;
  std::size_t length = 0;  // of what it replaces
  std::string text;
};
// Its edits do not overlap.
using Mend = std::vector<Edit>;

inline Edit replacing(std::size_t file, const Token& token, std::string text) {
  return {file, token.offset, token.text.size(), std::move(text)};
}

SolutionSource mended_source(const Inquiry& inquiry, Mend mend);

enum class Effect {
  unknown,  // it does not compile, or its result varies
  none,
  changes,  // it fails in another way
  ends,     // it no longer crashes or runs on, but its output is wrong
  passes
};
inline bool cures(Effect effect) { return effect == Effect::ends || effect == Effect::passes; }

Effect try_mend(Inquiry& inquiry, const Mend& mend);

// Whether the start of a test's file has a number that needs 64 bits, so that wider integers are worth a try.
bool has_wide_number(const Fd& file);

// For an effect that cures: "it passes this test", or "it no longer crashes".
std::string cure_in_words(const Inquiry& inquiry, Effect effect);

}  // namespace gavel

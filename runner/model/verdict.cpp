#include "runner/model/verdict.hpp"

namespace gavel {

std::string_view to_text(Verdict verdict) {
  constexpr std::array kNames{"AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::string_view in_words(Verdict verdict) {
  constexpr std::array kWords{
      "accepted",       "wrong answer",  "time limit exceeded", "memory limit exceeded", "output limit exceeded",
      "run-time error", "compile error", "judge error"};
  return kWords.at(static_cast<std::size_t>(verdict));
}

std::optional<Verdict> parse_verdict(std::string_view text) {
  for (const Verdict verdict : kVerdicts) {
    if (to_text(verdict) == text) return verdict;
  }
  return std::nullopt;
}

}  // namespace gavel

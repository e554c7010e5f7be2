#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace gavel {

enum class Verdict { AC, WA, TLE, MLE, OLE, RTE, CE, JE };

inline constexpr std::array kVerdicts{Verdict::AC,  Verdict::WA,  Verdict::TLE, Verdict::MLE,
                                      Verdict::OLE, Verdict::RTE, Verdict::CE,  Verdict::JE};

// "WA", and "wrong answer".
std::string_view to_text(Verdict verdict);
std::string_view in_words(Verdict verdict);
std::optional<Verdict> parse_verdict(std::string_view text);

// A verdict with its reason.
struct ExplainedVerdict {
  Verdict verdict = Verdict::AC;
  std::string message;
  // The reason without anything that a program printed, for those who may not see the test. Empty: the same.
  std::string public_message;
};

}  // namespace gavel

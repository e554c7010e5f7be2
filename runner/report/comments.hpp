#pragma once

#include "runner/model/standings.hpp"

// Marks and copies in words.
namespace gavel {

// What lies between the score and the mark: the deadline, the rate, the rounding, or why it is withheld.
std::vector<std::string> steps_of(const Mark& mark);
// "5" or "+1"; empty if there is none.
std::string override_text(const Mark& mark);
// "raw score 8, penalty 0.8, mark 7.2", with those steps. Empty if the mark is just the score.
std::string account_of(const Mark& mark);

std::size_t withheld_marks(const Results& results);
std::string_view heading_of(Concern::Kind kind);
// "Cause", or "Observed".
std::string heading_of(const Cause& cause);

// A path or a message, as a page may show it.
std::string without_own_folders(std::string text, const Results& results);

// For the contestant, so it quotes nothing of a secret test: "sum: 4 of 8, wrong answer: 3: ...".
std::string comment_on(const Entry& entry, const ProblemSummary& problem);

// "8 → 5", with "none" for a mark that is not known.
std::string change_text(const MarkChange& change);

inline constexpr std::string_view kAboutCopies =
    "These programs are the same but for names, comments and layout. That does not prove copying.";

}  // namespace gavel

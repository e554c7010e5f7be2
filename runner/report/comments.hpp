#pragma once

#include "runner/model/standings.hpp"

// Marks and copies in words.
namespace gavel {

// "raw score 8, penalty 0.8 (1 day late: handed in 2026-03-02 10:00), mark 7.2". Empty if the mark is just the score.
std::string account_of(const Mark& mark);

// For the contestant, so it quotes nothing of a secret test: "sum: 4 of 8, wrong answer: 3: ...".
std::string comment_on(const Entry& entry, const ProblemSummary& problem);

// "8 → 5", with "none" for a mark that is not known.
std::string change_text(const MarkChange& change);

inline constexpr std::string_view kAboutCopies =
    "These programs are the same but for names, comments and layout. That says nothing of why.";

}  // namespace gavel

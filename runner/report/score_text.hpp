#pragma once

#include "runner/model/standings.hpp"

// Scores as the pages show them. The CSV and the JSON keep more digits.
namespace gavel {

// To two decimals, or to three digits where all scores are below 1. It looks like 0 or like `greatest` only if it is.
std::string score_text(double score, std::optional<double> greatest = {});

// Nothing if a problem has no greatest score.
std::optional<double> greatest_total(const Results& results);

// Standing::points, before they were rounded.
double exact_total(const Standing& standing, const Results& results);

}  // namespace gavel

#pragma once

#include "runner/model/comparison.hpp"

// How outputs are compared where no judge has a rule for it: letter case counts, and so does the spacing of answers
// that are indented or aligned. Its flag is "auto".
namespace gavel {

// Whether the text's spacing plainly has a purpose. Spaces at the end of a line have none, nor has a stray one.
bool is_indented_or_aligned(std::string_view text);

// The first test whose answer is so, or null.
const TestCase* find_aligned_answer(const Task& task);

// Makes "auto" the flag of a problem that has none, and replaces it by "lines" if a test's answer calls for that. Other
// flags get "case_sensitive", unless they have a rule for letter case of their own.
void settle_plain_comparison(Problem& problem);

// What the flags mean for this answer. With "auto", that may be an answer that was only just made.
Comparison comparison_for(const Arguments& flags, int answer);

}  // namespace gavel

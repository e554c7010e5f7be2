#pragma once

#include "runner/judge/evidence/places.hpp"

// The cases of an input, and which lines answer each.
namespace gavel {

namespace spec {
struct Description;
}

struct InputCase {
  std::uint32_t first_line = 1;
  std::uint32_t last_line = 1;
  std::uint32_t queries = 0;  // the passes of the last loop of lines within it
};

// The passes of the description's last outermost loop of whole lines, such as cases or queries, but not the edges of a
// graph or the rows of a grid. None if there is no such loop, or if the input does not fit.
std::vector<InputCase> find_cases(const spec::Description& description, std::string_view input);

struct CaseAnswers {
  std::vector<FileStretch> lines;  // for each case; empty if nothing shows which are whose
  std::string guess;               // "one line for each case"; empty if the lines are numbered
};

// `text` is an answer or an output.
CaseAnswers match_answers(const std::vector<InputCase>& cases, std::string_view text);

}  // namespace gavel

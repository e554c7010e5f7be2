// What the checker and the visualizer tell a judge besides the verdict.
#pragma once

#include <cstdio>
#include <optional>
#include <string>

#include "checker/pusher/input.hpp"
#include "checker/pusher/judge.hpp"

namespace pusher {

struct Review {
  Judgement judgement;
  std::optional<Lines> jury_lines;  // Where the jury's answer clears the board that the output fails on, if it does.
};

// Judges `output`. The jury's answer is read only to explain a fault, and may be missing.
Review review_output(const Cases& cases, std::FILE* output, const std::string& answer_path);

// The kind of fault, in fixed words that hold nothing of the test or the output.
std::string team_message(const Review& review);

// The text of judgelocation.txt.
std::string location_text(const Cases& cases, const Review& review);

}  // namespace pusher

#pragma once

#include "runner/engine/prepare.hpp"

namespace gavel {

struct GenOptions {
  std::uint64_t seed = 0;
  std::optional<long> size;  // else a fifth of the way to the limits; in a set, from the smallest to the largest
  std::string profile;       // else the first; in a set, each in turn
};

// One valid input.
std::string gen(const Engine& engine, const ReadyProblem& problem, const GenOptions& options);

// Writes `count` inputs, with seeds counting up, and their answers into a folder that `grade` takes as a problem.
void gen_tests(const Engine& engine, const ReadyProblem& problem, const GenOptions& options, std::size_t count,
               const fs::path& folder);

}  // namespace gavel

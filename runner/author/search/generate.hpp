#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runner/author/plan/reference.hpp"
#include "runner/base/error.hpp"
#include "runner/judge/execute/runtime.hpp"

// Making inputs, and their answers, with a problem's generators.
namespace gavel {

struct Recipe {
  const Generator* generator = nullptr;
  std::string profile;
  std::uint64_t seed = 0;
  long size = 0;

  // Whether its inputs come from a description. That may allow more than the problem does, so they must be filtered.
  bool is_described() const { return generator->description != nullptr; }
  // "seed 7, size 3, profile edges", naming only what the generator is given.
  std::string describe() const;
  // The same, fit to be a file's name.
  std::string file_stem() const;
  Arguments arguments() const;
  // How generators/tests.txt says it; empty if the generator is not a file of the problem.
  Arguments call_in_plan(const Problem& problem) const;
  bool uses(std::string_view placeholder) const;
  // The size at this share, from 0 to 1, of the way from the smallest to `size`.
  long size_at(double share) const;
};

// One recipe for each of the problem's profiles, or only for the one named, at its largest size or at `size` if that
// is less. Throws an InputError if there is no such profile, or no generator.
std::vector<Recipe> find_profiles(const Problem& problem, const std::string& name, std::optional<long> size);

// Whether anything but the description that made an input may refuse it.
bool has_filters(const Problem& problem);

// A JudgeError that names the recipe, and shows the input if that is short.
JudgeError blame(const std::string& what, const Recipe& recipe, std::string_view input = {});

// These throw one that names the program at fault. A description that gives no input is an InputError.
std::string generate(const ProblemExecutor& executor, const Recipe& recipe);
// From a description, the first of several tries that the validators and the reference's no_answer_exit let through;
// the recipe becomes that try's.
std::string generate_valid(const ProblemExecutor& executor, Recipe& recipe);
void require_valid(const ProblemExecutor& executor, const Recipe& recipe, std::string_view input);
std::string answer_for(const ProblemExecutor& executor, const Recipe& recipe, std::string_view input);
// The same, of what the reference has said already.
std::string answer_in(ReferenceAnswer solved, const ProblemExecutor& executor, const Recipe& recipe,
                      std::string_view input);
void require_accepted(const ProblemExecutor& executor, const Recipe& recipe, std::string_view input,
                      std::string_view answer);

}  // namespace gavel

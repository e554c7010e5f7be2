#pragma once

#include <unordered_set>

#include "runner/author/search/search.hpp"
#include "runner/model/description.hpp"

namespace gavel {

struct HuntOptions {
  std::uint64_t seed = 1;
  double effort = 1;  // a factor on all the work
  Clock::time_point deadline;
  Seconds choosing_time{};         // after that, for shrinking
  bool fills_up = false;           // see add_assorted()
  std::vector<fs::path> programs;  // see CaseOptions
};

// What it costs to start the solution, in the unit of work_of().
double work_to_start(const Solution& solution);

// "YES" and "-1" stand for themselves, and other answers for their form.
std::string kind_of_answer(std::string_view answer);

// New, valid inputs, a round at a time, for as long as the work is worth it. What one round shows counts only from the
// next on, and work is counted and not timed. So only the deadline can make two searches differ.
class Rounds {
 public:
  struct Input {
    std::string text;
    Recipe recipe;  // without a generator, if it is an earlier input with a change

    bool is_described() const { return recipe.generator == nullptr || recipe.is_described(); }
  };

  Rounds(const Runtime& runtime, const Problem& problem, const HuntOptions& options);

  // Nothing once it is over.
  std::optional<std::vector<Input>> next();
  void spend(double work) { work_ += work; }
  // Something new has come up, so more may.
  void note_find();
  // Later rounds change earlier inputs a little, and take each kind of answer as often as another. So they dwell on the
  // inputs that chance seldom gives.
  void note_answer(const std::string& input, std::string_view answer);

  bool is_late() const { return Clock::now() >= options_.deadline; }
  // Whether the problem has no other input.
  bool is_complete() const { return has_run_dry() && cases_.are_described() && !is_guess(problem_); }
  // Warns if a generator has crashed. Throws a JudgeError if there was no valid input at all.
  void finish() const;

 private:
  bool has_run_dry() const;
  bool is_over() const;
  std::string child(std::uint64_t seed) const;
  std::vector<Input> make(std::size_t count);

  const Runtime& runtime_;
  const Problem& problem_;
  const HuntOptions& options_;
  Cases cases_;

  std::uint64_t planned_ = 0;
  std::uint64_t last_new_ = 0;
  std::uint64_t given_ = 0;
  double work_ = 0;
  double work_at_find_ = 0;
  std::unordered_set<std::size_t> seen_;
  std::map<std::string, std::vector<std::string>> parents_;  // by the kind of their answer
  Skipped refused_;
  Skipped crashed_;
};

}  // namespace gavel

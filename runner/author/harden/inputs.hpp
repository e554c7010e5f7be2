#pragma once

#include <array>
#include <unordered_set>

#include "runner/author/search/generate.hpp"
#include "runner/judge/execute/runtime.hpp"

namespace gavel {

// An endless supply of new, valid inputs. After some small ones, it shares the time out between small, middling and
// full-sized ones, whatever each costs. With a description, some are earlier inputs or tests with a change. Any thread
// may use it.
class InputStream {
 public:
  enum Size { small, middling, full };
  struct Input {
    std::string text;
    Recipe recipe;  // without a generator for a changed one
    Size size = small;
    std::uint64_t number = 0;
  };

  InputStream(const Problem& problem, std::uint64_t seed);

  // Calls `use` with the next input, unless that is not new or not valid, or its generator crashes.
  void next(const ProblemExecutor& executor, const std::function<void(const Input&)>& use);

  std::uint64_t count() const;
  // Whether it has given enough of each size for chance to have had its say.
  bool has_given_enough() const;
  // It has only repeated itself for long, or its generators only crash.
  bool has_run_dry() const;
  // Warns if a generator has crashed. Throws a JudgeError if there was no valid input at all.
  void finish() const;

 private:
  Input plan();
  std::optional<std::string> make(const ProblemExecutor& executor, Input& input);

  const Problem& problem_;
  std::vector<Recipe> profiles_;
  std::uint64_t seed_;

  mutable std::mutex mutex_;
  std::uint64_t planned_ = 0;
  std::uint64_t last_new_ = 0;
  std::array<Seconds, 3> spent_{};
  std::array<std::uint64_t, 3> tried_{};
  std::uint64_t given_ = 0;
  std::uint64_t refused_ = 0;
  std::unordered_set<std::size_t> seen_;
  std::array<std::vector<std::string>, 3> parents_;  // of changed inputs
  std::string refusal_;
  std::uint64_t crashes_ = 0;
  std::string first_crash_;
};

}  // namespace gavel

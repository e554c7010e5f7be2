#pragma once

#include <array>
#include <deque>
#include <mutex>

#include "runner/author/search/generate.hpp"
#include "runner/spec/shrink/mutate.hpp"

namespace gavel {

// The profile whose inputs leave the ranges of the tests from which a description was drafted.
inline constexpr std::string_view kBeyondProfile = "beyond";

// The profile whose inputs lie where the reference's answer changes.
inline constexpr std::string_view kEdgeProfile = "edge";

struct CaseOptions {
  std::string profile;       // else all
  std::optional<long> size;  // the largest
  std::uint64_t seed = 1;
  // The first cases. Without a number, there are some only for a draft, and those are near its tests.
  std::optional<std::uint64_t> small;
  std::uint64_t rising = 28;       // those after them, which go from the smallest size to the largest
  std::uint64_t largest = 4;       // those after them, which have the largest size
  std::vector<fs::path> programs;  // whose constants are worth trying as values
};

// The inputs of a search. Each follows from its number, so neither the jobs nor the clock can change it. Besides the
// problem's own profiles, a description has `near`, which is a test changed a little; `changed`, which is a generated
// input changed a little; and `edge`. Any thread may use it.
class Cases {
 public:
  // A range of sizes, as shares of the largest, and the share of the work that it should get.
  struct Band {
    double from;
    double to;
    double work;
  };
  static constexpr std::array<Band, 10> kBands{{{0, 0.05, 0.06},
                                                {0.05, 0.1, 0.12},
                                                {0.1, 0.15, 0.12},
                                                {0.15, 0.2, 0.12},
                                                {0.2, 0.3, 0.12},
                                                {0.3, 0.4, 0.12},
                                                {0.4, 0.6, 0.12},
                                                {0.6, 0.8, 0.07},
                                                {0.8, 1, 0.05},
                                                {1, 1, 0.1}}};
  struct Case {
    Recipe recipe;
    std::size_t band = 0;
  };

  // Throws an InputError if there is no such profile, or no generator.
  Cases(const Problem& problem, const CaseOptions& options);

  Case at(const ProblemExecutor& executor, std::uint64_t index) const;
  // Throws as generate() does.
  std::string input(const ProblemExecutor& executor, const Recipe& recipe) const;

  // With a few small changes. There must be a description.
  std::string changed(std::string input, std::uint64_t seed) const;

  bool are_described() const;
  bool may_reach_limits() const;
  bool has_tests_to_change() const { return !tests_.empty(); }
  // The problem's own, each with its largest size.
  const std::vector<Recipe>& generated_profiles() const { return generated_; }

 private:
  void add_changed_profiles(const CaseOptions& options);
  Recipe own_profile(const std::string& name, long largest_size, std::optional<long> size);
  void weigh_bands(const ProblemExecutor& executor) const;
  const spec::Description& model() const;
  std::string input_at_edge(const ProblemExecutor& executor, Recipe recipe) const;

  const Problem& problem_;
  CaseOptions options_;
  std::vector<Recipe> generated_;  // the problem's own profiles
  std::vector<Recipe> profiles_;   // all, in the order of their turns
  std::optional<Recipe> nearest_;  // for a draft, the profile of the first cases
  std::optional<Recipe> edge_;
  std::deque<Generator> generators_;
  std::vector<std::string> tests_;  // the shortest first
  spec::Constants constants_;

  mutable std::once_flag is_weighed_;
  mutable std::array<double, kBands.size()> chances_{};
};

// What it costs to run a program on the input, in starts of a small compiled program.
inline double work_of(std::size_t input_bytes) { return 1 + static_cast<double>(input_bytes) / (32 << 10); }

}  // namespace gavel

#include "runner/author/harden/choose.hpp"

#include <algorithm>
#include <span>

#include "runner/author/harden/assorted.hpp"
#include "runner/author/plan/reference.hpp"
#include "runner/author/search/shrink.hpp"

namespace gavel {
namespace {

class Chooser {
 public:
  Chooser(const Lineup& lineup, const Catch& found, const MissedBounds& bounds)
      : lineup_(lineup), found_(found), bounds_(bounds) {
    for (std::size_t suspect = 0; suspect < found.failures.size(); ++suspect) {
      if (found.failures[suspect]) caught_.push_back(suspect);
    }
    std::ranges::stable_sort(caught_, {}, [&](std::size_t suspect) {
      return std::pair(lineup.suspects[suspect].is_mutant(), failure_of(suspect).input.size());
    });
  }

  // A failure is shrunk unless the suspect fails on an input that is shrunk already.
  void shrink_failures(const HuntOptions& options) {
    constexpr double kWorkForOne = 1500;
    constexpr double kWorkForAll = 20'000;
    const std::vector<Recipe> profiles = find_profiles(lineup_.problem, "", std::nullopt);
    const Clock::time_point started = Clock::now();
    for (const std::size_t suspect : caught_) {
      const auto has_it = [&](const NewTest& test) { return test.catches.contains(suspect) && !test.is_disputed; };
      const auto is_same = [&](const NewTest& test) { return test.data.input == failure_of(suspect).input; };
      if (std::ranges::any_of(pool_, has_it) || std::ranges::any_of(pool_, is_same)) continue;
      const Seconds left = std::max<Seconds>(options.choosing_time - (Clock::now() - started), Seconds(0));
      const double work = std::min(kWorkForOne, kWorkForAll / static_cast<double>(1 + pool_.size())) * options.effort /
                          std::sqrt(work_to_start(lineup_.suspects[suspect].solution));
      const Attempt shrunk = shrink(lineup_.target(suspect), profiles, *found_.failures[suspect],
                                    std::min(left, std::max(left / 4, Seconds(1))), work)
                                 .failure;
      // What is only just too slow, or reads memory that it does not own, may not fail again.
      if (!add({shrunk.input, shrunk.answer}, suspect))
        add({failure_of(suspect).input, failure_of(suspect).answer}, suspect);
    }
  }

  // Greedily: the input that catches the most, and among those the shortest.
  void cover_suspects() {
    for (const bool takes_disputed : {false, true}) {
      cover([&](const NewTest& test) {
        const auto is_new = [&](const auto& one) { return !is_covered(one.first); };
        return test.is_disputed && !takes_disputed ? 0 : std::ranges::count_if(test.catches, is_new);
      });
    }
    // What nearly everyone fails is worth seeing, whatever else they fail.
    const auto disputed = std::ranges::find_if(pool_, &NewTest::is_disputed);
    if (disputed != pool_.end() && std::ranges::none_of(chosen_, &NewTest::is_disputed)) chosen_.push_back(*disputed);
  }

  void cover_bounds() {
    pool_.clear();
    for (const AnsweredInput& candidate : found_.at_bounds) pool_.push_back({candidate});
    const std::size_t first = chosen_.size();
    cover([&](const NewTest& test) {
      return std::ranges::count_if(test.data.bounds, [&](std::size_t bound) {
        return std::ranges::none_of(chosen_, [&](const NewTest& other) { return other.data.bounds.contains(bound); });
      });
    });
    for (NewTest& test : std::span(chosen_).subspan(first)) test.catches = catches_of(test.data);
  }

  // With no submissions, the mutants stand for those that are yet to come.
  void fill_up(const HuntOptions& options) {
    constexpr std::size_t kUsualTests = 50;
    constexpr std::size_t kFewestNewTests = 15;
    if (chosen_.empty() || !options.fills_up) return;
    const std::size_t known = lineup_.problem.task.scoring.is_scored ? kUsualTests : lineup_.problem.task.tests.size();
    add_assorted(lineup_, found_.assorted, caught_, std::max(kUsualTests, known + kFewestNewTests) - known, options,
                 chosen_);
  }

  std::vector<NewTest> take() {
    for (NewTest& test : chosen_) test.is_disputed = is_disputed(test);
    std::ranges::stable_sort(chosen_, {}, [](const NewTest& test) {
      return std::tuple(test.is_assorted, test.data.input.size(), std::string_view(test.data.input));
    });
    const auto same =
        std::ranges::unique(chosen_, {}, [](const NewTest& test) { return std::string_view(test.data.input); });
    chosen_.erase(same.begin(), same.end());
    return std::move(chosen_);
  }

 private:
  const Attempt& failure_of(std::size_t suspect) const { return found_.failures[suspect].value().attempt; }

  bool is_covered(std::size_t suspect) const {
    return std::ranges::any_of(chosen_, [&](const NewTest& test) { return test.catches.contains(suspect); });
  }

  bool is_disputed(const NewTest& test) const {
    std::vector<std::size_t> suspects;
    suspects.reserve(test.catches.size());
    for (const auto& [suspect, verdict] : test.catches) suspects.push_back(suspect);
    return lineup_.is_nearly_everyone(suspects);
  }

  // A suspect that has been too slow on a smaller input is not run again, as that costs the whole limit.
  std::map<std::size_t, ExplainedVerdict> catches_of(const AnsweredInput& candidate) const {
    std::vector<std::optional<Attempt>> failures(caught_.size());
    lineup_.runtime.sandbox.for_each(caught_.size(), [&](Box& box, std::size_t index) {
      const std::size_t suspect = caught_[index];
      const auto is_too_slow = [&](const NewTest& test) {
        return test.catches.contains(suspect) && test.catches.at(suspect).verdict == Verdict::TLE;
      };
      if (std::ranges::any_of(pool_, is_too_slow) || std::ranges::any_of(chosen_, is_too_slow)) return;
      failures[index] = lineup_.failure_on(box, suspect, candidate);
    });
    std::map<std::size_t, ExplainedVerdict> catches;
    for (std::size_t index = 0; index < failures.size(); ++index) {
      if (const std::optional<Attempt>& failure = failures[index])
        catches[caught_[index]] = static_cast<const ExplainedVerdict&>(failure->result);
    }
    return catches;
  }

  // Whether it catches this suspect. A shrunk input may have no answer yet.
  bool add(AnsweredInput candidate, std::size_t suspect) {
    const ProblemExecutor executor = lineup_.runtime.executor(lineup_.problem);
    if (!candidate.answer) {
      ReferenceAnswer solved = ask_reference(executor, stand_in_test(lineup_.problem), candidate.input);
      if (solved.kind != ReferenceAnswer::Kind::answer && !solved.hit_limit) return false;
      if (!solved.hit_limit) candidate.answer = std::move(solved.text);
    }
    if (lineup_.doubt_about(executor.box, candidate)) return false;
    candidate.bounds = bounds_.reached_by(candidate.input);
    NewTest test{candidate, catches_of(candidate)};
    test.is_disputed = is_disputed(test);
    return pool_.emplace_back(std::move(test)).catches.contains(suspect);
  }

  void cover(const std::function<std::ptrdiff_t(const NewTest&)>& gain) {
    while (!pool_.empty()) {
      const auto best = std::ranges::max_element(
          pool_, {}, [&](const NewTest& test) { return std::pair(gain(test), -std::ssize(test.data.input)); });
      if (gain(*best) == 0) return;
      chosen_.push_back(*best);
    }
  }

  const Lineup& lineup_;
  const Catch& found_;
  const MissedBounds& bounds_;
  std::vector<std::size_t> caught_;  // submissions first
  std::vector<NewTest> pool_;
  std::vector<NewTest> chosen_;
};

}  // namespace

std::vector<NewTest> choose_tests(const Lineup& lineup, const Catch& found, const MissedBounds& bounds,
                                  const HuntOptions& options) {
  Chooser chooser(lineup, found, bounds);
  chooser.shrink_failures(options);
  chooser.cover_suspects();
  chooser.cover_bounds();
  HuntOptions filling = options;
  filling.deadline = deadline_in(options.choosing_time / 2);
  chooser.fill_up(filling);
  return chooser.take();
}

}  // namespace gavel

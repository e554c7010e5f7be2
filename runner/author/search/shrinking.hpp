#pragma once

#include <unordered_set>

#include "runner/author/search/search.hpp"

namespace gavel {

namespace spec {
struct Description;
}

// The ways to make a failing input smaller. Each goes on from `best`.
class Shrinking {
 public:
  Shrinking(const StressTarget& target, Attempt failure, Clock::time_point deadline, double work);

  void use_shrinker();
  // The best input must fit it.
  void use_description(const spec::Description& description);
  // Other seeds at sizes up to that of the failure, smallest first. Only an input shorter than the best is run.
  void use_smaller_sizes(const std::vector<Recipe>& profiles, const Recipe& failed, Clock::time_point until);
  void use_cuts();

  bool out_of_time() const { return work_left_ <= 0 || Clock::now() >= deadline_; }

  Attempt best;

 private:
  // Candidate number `index` for the current input; nothing once there are no more.
  using Candidates = std::function<std::optional<std::string>(Box&, std::size_t index)>;
  struct Slot {
    bool exists = false;
    bool only_polishes = false;  // it is no shorter
    std::size_t hash = 0;
    std::optional<Attempt> kept;
  };

  void descend(const Candidates& candidates, const std::function<void()>& on_change = [] {});
  std::optional<std::size_t> first_kept(const Candidates& candidates, std::size_t index);
  Slot try_candidate(Box& box, std::optional<std::string> input) const;
  std::optional<Attempt> still_fails(Box& box, std::string input, bool& is_likely_valid) const;
  bool fails_alike(const Attempt& tried) const;
  void note_try();

  const StressTarget& target_;
  Clock::time_point deadline_;
  double work_left_;
  Progress progress_;
  std::unordered_set<std::size_t> seen_;
  std::size_t polishing_left_ = SIZE_MAX;
};

}  // namespace gavel

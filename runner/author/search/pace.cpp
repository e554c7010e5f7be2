#include "runner/author/search/pace.hpp"

#include <algorithm>

namespace gavel {

bool Pace::has_time_for(std::size_t band) const {
  constexpr Seconds kSlack{1};
  const std::lock_guard lock(mutex_);
  return spent_.at(band) <= 1.5 * Cases::kBands.at(band).work * total_ + kSlack;
}

void Pace::spend(std::size_t band, Seconds time) {
  const std::lock_guard lock(mutex_);
  spent_.at(band) += time;
  total_ += time;
}

// One input may have been slow for another reason than its size.
bool Pace::may_ask_reference(const Recipe& recipe) const {
  const std::lock_guard lock(mutex_);
  const auto slow = slow_from_.find(recipe.profile);
  return slow == slow_from_.end() || recipe.size < slow->second || wasted_ < total_ / 5;
}

void Pace::note_answer(const Recipe& recipe) {
  const std::lock_guard lock(mutex_);
  if (const auto slow = slow_from_.find(recipe.profile); slow != slow_from_.end())
    slow->second = std::max(slow->second, recipe.size + 1);
}

void Pace::note_timeout(const Recipe& recipe, Seconds wasted) {
  const std::lock_guard lock(mutex_);
  wasted_ += wasted;
  long& size = slow_from_.emplace(recipe.profile, recipe.size).first->second;
  size = std::min(size, recipe.size);
}

}  // namespace gavel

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
bool Pace::may_ask_reference(const Recipe& recipe, std::size_t input_bytes) const {
  const std::lock_guard lock(mutex_);
  const auto slow = slow_from_.find(recipe.profile);
  const bool is_slow = input_bytes >= slow_from_bytes_ || (slow != slow_from_.end() && recipe.size >= slow->second);
  return !is_slow || wasted_ < total_ / 5;
}

void Pace::note_answer(const Recipe& recipe, std::size_t input_bytes) {
  const std::lock_guard lock(mutex_);
  slow_from_bytes_ = std::max(slow_from_bytes_, input_bytes + 1);
  if (const auto slow = slow_from_.find(recipe.profile); slow != slow_from_.end())
    slow->second = std::max(slow->second, recipe.size + 1);
}

void Pace::note_timeout(const Recipe& recipe, std::size_t input_bytes, Seconds wasted) {
  const std::lock_guard lock(mutex_);
  wasted_ += wasted;
  // A long input is slow in any profile. A short one may be slow for its values, which other profiles keep low.
  if (Bytes{input_bytes} > kib(2)) slow_from_bytes_ = std::min(slow_from_bytes_, input_bytes);
  long& size = slow_from_.emplace(recipe.profile, recipe.size).first->second;
  size = std::min(size, recipe.size);
}

}  // namespace gavel

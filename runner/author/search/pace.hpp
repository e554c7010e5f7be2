#pragma once

#include <map>

#include "runner/author/search/cases.hpp"

namespace gavel {

// Keeps a slow program from using up a search's time on a few sizes. With quick programs it changes nothing. Any thread
// may use it.
class Pace {
 public:
  // False while that band of sizes has had well over its share of the time.
  bool has_time_for(std::size_t band) const;
  void spend(std::size_t band, Seconds time);

  // False from the size at which the reference has run out of time, except now and then.
  bool may_ask_reference(const Recipe& recipe, std::size_t input_bytes) const;
  void note_answer(const Recipe& recipe, std::size_t input_bytes);
  void note_timeout(const Recipe& recipe, std::size_t input_bytes, Seconds wasted);

 private:
  mutable std::mutex mutex_;
  std::array<Seconds, Cases::kBands.size()> spent_{};
  Seconds total_{};
  Seconds wasted_{};
  std::size_t slow_from_bytes_ = SIZE_MAX;
  std::map<std::string, long> slow_from_;  // by profile
};

}  // namespace gavel

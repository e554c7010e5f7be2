#pragma once

#include <set>

#include "runner/model/description.hpp"

namespace gavel {

// The bounds of the problem's description, in one subtask, that none of that subtask's tests reaches.
class MissedBounds {
 public:
  // An empty subtask is the whole problem.
  MissedBounds(const Problem& problem, const std::string& subtask);

  // By a number of their own: "n at its upper bound 200000 (the greatest is 1000)", and where it is stated.
  const std::map<std::size_t, std::string>& all() const { return words_; }
  // Any thread may call it.
  std::set<std::size_t> reached_by(std::string_view input) const;

 private:
  const spec::Description* model_ = nullptr;
  std::map<std::size_t, std::string> words_;
};

}  // namespace gavel

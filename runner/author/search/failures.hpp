#pragma once

#include <exception>
#include <map>

#include "runner/author/search/search.hpp"

namespace gavel {

// The failures of one search, and how far they let it go on. A failure on a large input says little and may hide
// another, so smaller cases follow it. Any thread may use it.
class Failures {
 public:
  explicit Failures(std::uint64_t most_cases) : most_cases_(most_cases) {}

  void add(FailedCase failed);
  // The judge has failed on the case with this index, which ends the search.
  void add_fault(std::uint64_t index, std::exception_ptr fault);

  bool any() const;
  // The index of the first case that is not wanted.
  std::uint64_t end() const;
  // Whether it is much smaller than every input that failed before it.
  bool is_worth_trying(std::uint64_t index, std::string_view input) const;

  // As if the cases had been tried one by one. Throws the fault, if that came before any failure.
  std::vector<FailedCase> smallest_of_each_kind() const;

 private:
  // Those that a search with one box would have met.
  std::vector<const FailedCase*> in_order() const;
  std::uint64_t end_after(const std::vector<const FailedCase*>& failures) const;

  const std::uint64_t most_cases_;
  mutable std::mutex mutex_;
  std::map<std::uint64_t, FailedCase> failures_;  // by number
  std::uint64_t fault_index_ = UINT64_MAX;
  std::exception_ptr fault_;
};

}  // namespace gavel

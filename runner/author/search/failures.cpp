#include "runner/author/search/failures.hpp"

#include <algorithm>

namespace gavel {
namespace {

constexpr Bytes kSmallInput{200};

// A wrong answer hides nothing that matters more.
std::uint64_t cases_after(const FailedCase& failed) {
  return failed.attempt.result.verdict == Verdict::WA ? 200 : 1000;
}

bool is_small(const FailedCase& failed) { return Bytes{failed.attempt.input.size()} <= kSmallInput; }

// A few bytes may still hold a number that is too large for the program.
bool ends_search(const FailedCase& failed) {
  const Verdict verdict = failed.attempt.result.verdict;
  return is_small(failed) && !(failed.recipe.uses("{size}") && (verdict == Verdict::TLE || verdict == Verdict::MLE));
}

bool is_much_smaller(std::string_view input, const FailedCase& failed) {
  return 4 * input.size() < failed.attempt.input.size() * (is_small(failed) ? 3 : 1);
}

}  // namespace

void Failures::add(FailedCase failed) {
  const std::lock_guard lock(mutex_);
  failures_.emplace(failed.number, std::move(failed));
}

void Failures::add_fault(std::uint64_t index, std::exception_ptr fault) {
  const std::lock_guard lock(mutex_);
  if (index >= fault_index_) return;
  fault_index_ = index;
  fault_ = std::move(fault);
}

std::uint64_t Failures::end_after(const std::vector<const FailedCase*>& failures) const {
  const std::uint64_t end = std::min(most_cases_, fault_index_);
  if (failures.empty()) return end;
  return std::min(end, ends_search(*failures.back()) ? failures.back()->number
                                                     : failures.front()->number + cases_after(*failures.front()));
}

std::vector<const FailedCase*> Failures::in_order() const {
  std::vector<const FailedCase*> met;
  for (const auto& [number, failed] : failures_) {
    if (number > end_after(met)) break;
    if (met.empty() || is_much_smaller(failed.attempt.input, *met.back())) met.push_back(&failed);
  }
  return met;
}

bool Failures::any() const {
  const std::lock_guard lock(mutex_);
  return !failures_.empty();
}

std::uint64_t Failures::end() const {
  const std::lock_guard lock(mutex_);
  return end_after(in_order());
}

bool Failures::is_worth_trying(std::uint64_t index, std::string_view input) const {
  const std::lock_guard lock(mutex_);
  return std::ranges::all_of(
      in_order(), [&](const FailedCase* failed) { return failed->number > index || is_much_smaller(input, *failed); });
}

std::vector<FailedCase> Failures::smallest_of_each_kind() const {
  const std::lock_guard lock(mutex_);
  const std::vector<const FailedCase*> met = in_order();
  if (met.empty() && fault_) std::rethrow_exception(fault_);
  std::vector<FailedCase> smallest;
  for (auto failed = met.rbegin(); failed != met.rend(); ++failed) {
    const CheckResult& result = (*failed)->attempt.result;
    const auto is_alike = [&](const FailedCase& other) {
      return other.attempt.result.verdict == result.verdict && other.attempt.result.bad_answer == result.bad_answer;
    };
    if (std::ranges::none_of(smallest, is_alike)) smallest.push_back(**failed);
  }
  return smallest;
}

}  // namespace gavel

#include "runner/author/harden/assorted.hpp"

#include <algorithm>
#include <bit>

namespace gavel {
namespace {

// What an input has in common with others. One whose traits are rare among the tests is worth most.
struct Candidate {
  const AnsweredInput* data = nullptr;
  std::map<std::string, double> traits;  // with their weights
};

std::vector<Candidate> with_traits(const std::vector<AnsweredInput>& inputs) {
  const std::size_t longest =
      std::ranges::max(inputs, {}, [](const AnsweredInput& one) { return one.input.size(); }).input.size();
  std::vector<Candidate> candidates;
  for (const AnsweredInput& one : inputs) {
    const std::string size = "size " + std::to_string(std::bit_width(one.input.size()) / 2);
    const std::string answer = "answer " + kind_of_answer(*one.answer);
    Candidate& candidate = candidates.emplace_back(Candidate{&one, {{size, 1}, {answer, 1}, {size + answer, 1}}});
    candidate.traits["is " + one.answer->substr(0, 100)] = 1;
    if (one.is_at_edge) candidate.traits["edge, " + answer] = 4;
    // Only the largest inputs show that a program is slow, and only some of them do.
    if (one.input.size() >= longest / 8) candidate.traits["large"] = 12;
  }
  return candidates;
}

// Picks one at a time, and calls `take` until that has accepted `wanted`.
void pick_rare(std::vector<Candidate> candidates, std::size_t wanted,
               const std::function<bool(const Candidate&)>& take) {
  std::map<std::string, double> times;
  const auto worth = [&](const Candidate& candidate) {
    double sum = 0;
    for (const auto& [trait, weight] : candidate.traits) sum += weight / (1 + times[trait]);
    return sum;
  };
  while (wanted > 0 && !candidates.empty()) {
    const auto best = std::ranges::max_element(candidates, {}, worth);
    if (take(*best)) {
      --wanted;
      for (const auto& [trait, weight] : best->traits) ++times[trait];
    }
    candidates.erase(best);
  }
}

// A suspect that few inputs catch marks the inputs that are hard.
void add_catches(const Lineup& lineup, std::vector<std::size_t> suspects, const HuntOptions& options,
                 std::vector<Candidate>& candidates) {
  constexpr double kWork = 8000;
  double bytes_work = 0;
  for (const Candidate& candidate : candidates) bytes_work += work_of(candidate.data->input.size()) - 1;
  double work = 0;
  std::erase_if(suspects, [&](std::size_t suspect) {
    work += bytes_work + work_to_start(lineup.suspects[suspect].solution) * static_cast<double>(candidates.size());
    return work > kWork * options.effort;
  });
  std::vector<std::vector<std::size_t>> catching(suspects.size());
  lineup.runtime.sandbox.for_each(suspects.size(), [&](Box& box, std::size_t place) {
    for (std::size_t index = 0; index < candidates.size() && Clock::now() < options.deadline; ++index) {
      const AnsweredInput& data = *candidates[index].data;
      Verdict verdict = Verdict::AC;
      box.screen([&] {
        verdict = attempt(box, lineup.target(suspects[place]), data.input, data.answer).result.verdict;
        return true;
      });
      // Each such run costs the whole limit.
      if (verdict == Verdict::TLE || verdict == Verdict::MLE || verdict == Verdict::OLE) return catching[place].clear();
      if (verdict != Verdict::AC) catching[place].push_back(index);
    }
  });
  for (std::size_t place = 0; place < suspects.size(); ++place) {
    const double rarity = 1 - static_cast<double>(catching[place].size()) / static_cast<double>(candidates.size());
    for (const std::size_t index : catching[place])
      candidates[index].traits["catches " + std::to_string(place)] = rarity;
  }
}

}  // namespace

void add_assorted(const Lineup& lineup, const std::vector<AnsweredInput>& inputs,
                  const std::vector<std::size_t>& caught, std::size_t wanted, const HuntOptions& options,
                  std::vector<NewTest>& tests) {
  if (inputs.empty() || tests.size() >= wanted) return;
  std::vector<Candidate> shortlist;
  pick_rare(with_traits(inputs), 4 * (wanted - tests.size()), [&](const Candidate& candidate) {
    shortlist.push_back(candidate);
    return true;
  });
  add_catches(lineup, caught, options, shortlist);
  pick_rare(std::move(shortlist), wanted - tests.size(), [&](const Candidate& candidate) {
    const auto is_same = [&](const NewTest& test) { return test.data.input == candidate.data->input; };
    if (std::ranges::any_of(tests, is_same) || lineup.doubt_about(lineup.runtime.sandbox.box(), *candidate.data))
      return false;
    tests.push_back({.data = *candidate.data, .is_assorted = true});
    return true;
  });
}

}  // namespace gavel

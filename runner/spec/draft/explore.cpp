#include "runner/spec/draft/explore.hpp"

#include <algorithm>

#include <array>
#include "runner/spec/draft/draft.hpp"
#include "runner/spec/draft/drafting.hpp"
#include "runner/spec/generate/generate.hpp"
#include "runner/spec/language/parse.hpp"
#include "runner/spec/validate/ranges.hpp"
#include "runner/spec/validate/reader.hpp"

namespace gavel::spec {
namespace {

using Limit = DraftWriter::Limit;

constexpr std::int64_t kLargestExploredCount = 1'000'000;
constexpr std::int64_t kLargestExploredValue = 1'000'000'000'000'000'000;
// Of all the inputs that are made.
constexpr std::size_t kMostExploredBytes = std::size_t{400} << 20;
constexpr int kMostQuestions = 2000;

// The next above it of ..., -10, -1, 0, 1, 10, ... A large count is dear to try, and takes smaller steps.
std::int64_t next_round(std::int64_t value, bool counts) {
  if (value == -1) return 0;
  std::int64_t power = 1;
  while (value < 0 ? power * 10 < -value : power <= value) power *= 10;
  if (counts && value >= 1000) return value < power / 5 ? power / 5 : value < power / 2 ? power / 2 : power;
  return value < 0 ? -power : power;
}

// The middle, cut to two digits and zeros.
std::int64_t round_middle(std::int64_t low, std::int64_t high) {
  const std::int64_t middle = low + (high - low) / 2;
  std::int64_t unit = 1;
  while (std::abs(middle) / unit >= 100) unit *= 10;
  return middle / unit * unit;
}

class Explorer {
 public:
  Explorer(std::vector<std::string> inputs, const std::function<bool(const std::string&)>& is_valid)
      : inputs_(std::move(inputs)), given_(inputs_.size()), is_valid_(is_valid) {}

  // Rules come first, since large inputs that break one are all refused.
  std::vector<std::string> run() {
    constexpr int kMostRounds = 14;
    constexpr std::array<std::int64_t, 2> kFirstReach{10, 100};
    for (int round = 0; round < kMostRounds && has_work_left(); ++round) {
      Drafting drafting({inputs_.begin(), inputs_.end()}, kUsualDraftWork);
      if (!drafting.writer) break;
      const bool is_early = round < std::ssize(kFirstReach);
      if (!widen(*drafting.writer, drafting.claims, is_early ? kFirstReach.at(round) : kLargestExploredValue) &&
          !is_early)
        break;
    }
    return {inputs_.begin() + static_cast<std::ptrdiff_t>(given_), inputs_.end()};
  }

 private:
  using Wanted = std::function<bool(const Description&, const std::string&)>;

  bool has_work_left() const { return questions_ < kMostQuestions && bytes_ < kMostExploredBytes; }

  // Whether it has learnt anything. No count goes past `reach`.
  bool widen(DraftWriter& writer, const std::set<std::string>& claims, std::int64_t reach) {
    const std::string source = writer.write({claims});
    const std::vector<Limit> limits = writer.limits();
    const Description current = parse_spec(source);
    bool has_learnt = gather_evidence(source);
    const Wanted is_new = [&](const Description&, const std::string& input) {
      return validate(current, input).has_value();
    };
    for (const std::string& claim : claims) {
      std::set<std::string> fewer = claims;
      fewer.erase(claim);
      if (failures_[claim] < 2) has_learnt |= keep(claim, find_valid(writer.write({fewer}), is_new, {40, 50, 60, 60}));
    }
    bool has_grown = false;
    for (const Limit& limit : limits) {
      const std::int64_t end = !limit.counts        ? kLargestExploredValue
                               : limit.outwards < 0 ? 0
                                                    : std::min(reach, kLargestExploredCount);
      const bool is_dear = limit.counts && limit.value >= 1000;
      if (failures_[limit.key] >= (is_dear ? 1 : 2) || !limit.value.is_small() || limit.value * limit.outwards >= end)
        continue;
      has_grown |= keep(limit.key, move_limit(writer, claims, limit, end));
    }
    // One count may have waited for another.
    for (const Limit& limit : limits) {
      if (has_grown && limit.counts && limit.outwards > 0 && limit.value < 1000) failures_.erase(limit.key);
    }
    return has_learnt || has_grown;
  }

  bool keep(const std::string& key, std::optional<std::string> input) {
    failures_[key] = input ? 0 : failures_[key] + 1;
    if (input) inputs_.push_back(std::move(*input));
    return input.has_value();
  }

  // Where many of a draft's inputs are refused, those that are not show the rule that it lacks.
  bool gather_evidence(const std::string& source) {
    constexpr int kEnough = 20;
    constexpr std::size_t kMostInputs = 200;
    const Wanted is_new = [&](const Description&, const std::string& input) {
      return std::ranges::count(inputs_, input) == 0;
    };
    const int asked_before = questions_;
    int found = 0;
    for (int tries = 0; tries < 5 * kEnough && found < kEnough && inputs_.size() < given_ + kMostInputs; ++tries) {
      std::optional<std::string> input = find_valid(source, is_new, {10 + tries % 8 * 5});
      if (!input) continue;
      inputs_.push_back(std::move(*input));
      ++found;
      if (found == kEnough / 4 && questions_ - asked_before == found) return false;
    }
    return found > 0 && found < kEnough;
  }

  // A valid input at the furthest value that has one. Values are taken with the sign that makes outwards upwards.
  std::optional<std::string> move_limit(DraftWriter& writer, const std::set<std::string>& claims, Limit limit,
                                        std::int64_t end) {
    std::int64_t good = limit.value.clamped() * limit.outwards;
    std::optional<std::string> best;
    const auto allows = [&](std::int64_t value) {
      limit.value = value * limit.outwards;
      const Wanted has_it = [&](const Description& description, const std::string& input) {
        return std::ranges::any_of(Ranges(description, input).all(), [&](const Ranges::Range& range) {
          return range.name == limit.name &&
                 compare_values(limit.outwards > 0 ? range.high : range.low, limit.value) == 0;
        });
      };
      // A count may need the other counts to be large too.
      const std::vector<int> sizes = limit.counts ? std::vector{4, 100, 25, 100} : std::vector{4, 25, 50, 100};
      std::optional<std::string> input = find_valid(writer.write({claims, Bounds::seen, limit}), has_it, sizes);
      if (!input) return false;
      best = std::move(input);
      good = value;
      return true;
    };
    // Most limits are round, and one more than that shows it.
    if (!allows(good + 1)) return best;
    while (good < end && allows(next_round(good, limit.counts))) continue;
    std::int64_t bad = good < end ? next_round(good, limit.counts) : good;
    if (bad <= good + 1 || !allows(good + 1)) return best;
    for (std::int64_t middle = round_middle(good, bad); good < middle && middle < bad;
         middle = round_middle(good, bad)) {
      if (!allows(middle)) bad = middle;
    }
    return best;
  }

  // Asks about one wanted input of each size.
  std::optional<std::string> find_valid(const std::string& source, const Wanted& is_wanted,
                                        const std::vector<int>& sizes) try {
    constexpr std::size_t kBytesForEachSize = 1 << 20;
    constexpr int kTriesForEachSize = 15;
    const Description description = parse_spec(source);
    std::size_t refused = 0;
    for (const int size : sizes) {
      if (refused > kBytesForEachSize) break;
      const std::size_t start = bytes_;
      for (int tries = 0; tries < kTriesForEachSize && bytes_ - start < kBytesForEachSize && has_work_left(); ++tries) {
        std::string input = generate(description, {++seed_, size});
        bytes_ += input.size();
        if (!is_wanted(description, input)) continue;
        ++questions_;
        if (is_valid_(input)) return input;
        refused += input.size();
        break;
      }
    }
    return std::nullopt;
  } catch (const Mistake&) {
    return std::nullopt;  // the change leaves no input
  }

  std::vector<std::string> inputs_;
  const std::size_t given_;
  const std::function<bool(const std::string&)>& is_valid_;
  std::map<std::string, int> failures_;  // in a row, by the key of a claim or a limit
  std::uint64_t seed_ = 0;
  int questions_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

std::vector<std::string> explore(std::vector<std::string> inputs,
                                 const std::function<bool(const std::string&)>& is_valid) {
  return Explorer(std::move(inputs), is_valid).run();
}

}  // namespace gavel::spec

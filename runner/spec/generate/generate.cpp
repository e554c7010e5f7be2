#include "runner/spec/generate/generate.hpp"

#include <algorithm>
#include <map>

#include "runner/spec/generate/random_writer.hpp"
#include "runner/spec/validate/reader.hpp"

namespace gavel::spec {
namespace {

constexpr int kMostTries = 600;
// So that saying "there is none" takes about a second.
constexpr std::uint64_t kMostWasted = 8'000'000;

class Failures {
 public:
  void add(Place place, const std::string& cause) {
    auto& [count, first] = by_place_.try_emplace({place.line, place.column}, 0, cause).first->second;
    ++count;
  }

  Mistake commonest() const {
    const auto& [place, entry] =
        *std::max_element(by_place_.begin(), by_place_.end(),
                          [](const auto& a, const auto& b) { return a.second.first < b.second.first; });
    return {{place.first, place.second}, "found no input that gets past this. In one try: " + entry.second};
  }

 private:
  std::map<std::pair<int, int>, std::pair<int, std::string>> by_place_;
};

}  // namespace

std::string generate(const Description& description, const Request& request) {
  // Neighbouring seeds must not give shifted copies of one stream.
  Random random(Random(request.seed).next() + static_cast<std::uint64_t>(request.size));
  Failures failures;
  Request now = request;
  std::uint64_t wasted = 0;
  for (int tries = 0; tries < kMostTries && wasted < kMostWasted; ++tries) {
    RandomWriter writer(description, now, tries, random);
    std::optional<std::string> input = writer.write();
    const std::optional<Fault> fault =
        input ? validate(description, *input, {Spacing::exact, nullptr, 10 * writer.work()}) : std::nullopt;
    if (input && !fault) return std::move(*input);
    input ? failures.add(fault->rule, fault->cause)
          : failures.add(writer.failure().step->place, writer.failure().cause);
    // A large input that fails is tried again smaller, where chance does more. A small one may need to be larger.
    wasted += std::min(writer.work(), writer.is_too_large() ? kMostWasted / 3 + 1 : kMostWasted / 12);
    if (writer.work() > kMostWasted / 100 && tries > 0) now.size = std::max(now.size * 3 / 4, 1);
    if (writer.work() < kMostWasted / 10'000 && tries > 20 && tries % 4 == 0) now.size = std::min(now.size + 1, 100);
  }
  throw failures.commonest();
}

}  // namespace gavel::spec

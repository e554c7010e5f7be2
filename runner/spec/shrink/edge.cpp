#include "runner/spec/shrink/edge.hpp"

#include "generator/common/random.hpp"
#include "runner/spec/shrink/replay.hpp"

namespace gavel::spec {
namespace {

std::vector<std::size_t> large_numbers_in(const Anatomy& anatomy) {
  constexpr std::int64_t kLarge = 1000;
  std::vector<std::size_t> found;
  for (std::size_t part = 0; part < anatomy.parts.size(); ++part) {
    const Step& step = *anatomy.parts[part].step;
    if (anatomy.parts[part].kind != Part::Kind::value || step.kind != Step::Kind::integer ||
        step.hints.use >= Hints::Use::count)
      continue;
    const Integer number = Integer::parse(anatomy.token(part));
    if (number.is_small() && magnitude(number) >= kLarge) found.push_back(part);
  }
  return found;
}

}  // namespace

std::optional<std::string> at_edge(const Description& description, std::string input, const Answerer& answer_to,
                                   std::uint64_t seed) {
  Anatomy anatomy{std::move(input), {}};
  if (validate(description, anatomy.text, {Spacing::loose, &anatomy.parts})) return std::nullopt;
  const std::vector<std::size_t> parts = large_numbers_in(anatomy);
  const std::optional<std::string> answer = parts.empty() ? std::nullopt : answer_to(anatomy.text);
  if (!answer) return std::nullopt;
  Random random(Random(seed).next());
  const std::size_t part = random.pick(parts);
  const std::int64_t start = Integer::parse(anatomy.token(part)).clamped();

  // The number moves towards zero, by a distance that grows until the answer differs, and is then halved.
  std::int64_t same_at = 0;
  std::int64_t other_at = 0;
  std::string same = anatomy.text;
  std::string other;
  while (other_at != same_at + 1) {
    const std::int64_t distance = other_at > 0                     ? same_at + (other_at - same_at) / 2
                                  : same_at < std::abs(start) / 16 ? 16 * same_at + 1
                                                                   : std::abs(start);
    Edit edit;
    edit.tokens[part] = std::to_string(start > 0 ? start - distance : start + distance);
    std::optional<std::string> moved = distance > same_at ? replay(description, anatomy, edit) : std::nullopt;
    const std::optional<std::string> found = moved && !validate(description, *moved) ? answer_to(*moved) : std::nullopt;
    if (!found) return std::nullopt;
    (found == answer ? same_at : other_at) = distance;
    (found == answer ? same : other) = std::move(*moved);
  }
  // Where the answer changes at every step, there is no edge.
  if (other_at == 1) return std::nullopt;
  return random.percent(50) ? same : other;
}

}  // namespace gavel::spec

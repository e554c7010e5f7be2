#include "runner/spec/draft/draft.hpp"

#include <algorithm>

#include "runner/spec/draft/drafting.hpp"
#include "runner/spec/language/parse.hpp"
#include "runner/spec/validate/reader.hpp"

namespace gavel::spec {
namespace {

using Inputs = std::vector<std::string_view>;

// Guesses are made on a few small inputs. One that refutes a guess joins them, up to this many times.
constexpr int kMostRefutations = 8;

// The shortest, and some that are spread over the rest.
Inputs small_sample(const Inputs& by_size) {
  constexpr std::size_t kLongest = std::size_t{200} * 1000;
  constexpr std::size_t kEach = 10;
  const auto count = std::max<std::size_t>(
      std::ranges::count_if(by_size, [](std::string_view input) { return input.size() <= kLongest; }), 1);
  Inputs sample;
  for (std::size_t i = 0; i < count; i += i < kEach ? 1 : count / kEach) sample.push_back(by_size[i]);
  return sample;
}

std::optional<Layout> layout_of(const Inputs& all, std::uint64_t most_work) {
  Inputs sample = small_sample(all);
  for (int round = 0; round <= kMostRefutations; ++round) {
    const std::vector<Rows> rows(sample.begin(), sample.end());
    Layout layout = find_layout(round < kMostRefutations ? std::span(rows) : std::span<const Rows>(), most_work);
    const auto misfit = std::ranges::find_if(all, [&](std::string_view input) { return !fits(layout, Rows(input)); });
    if (misfit == all.end()) return layout;
    sample.push_back(*misfit);
  }
  return std::nullopt;
}

// The first input that the description refuses, or the end.
Inputs::const_iterator first_refused(const std::string& source, const Inputs& inputs) {
  try {
    const Description description = parse_spec(source);
    return std::ranges::find_if(
        inputs, [&](std::string_view input) { return validate(description, input, {Spacing::loose}).has_value(); });
  } catch (const Mistake&) {
    return inputs.begin();
  }
}

// Each claim is kept if the inputs bear it out, together with those kept before.
std::set<std::string> true_claims(DraftWriter& writer, const Inputs& inputs) {
  std::set<std::string> kept;
  std::set<std::string> tried;
  while (true) {
    writer.write({kept});
    const auto claim =
        std::ranges::find_if(writer.claims(), [&](const std::string& each) { return !tried.contains(each); });
    if (claim == writer.claims().end()) return kept;
    std::set<std::string> more = kept;
    more.insert(*tried.insert(*claim).first);
    if (first_refused(writer.write({more}), inputs) == inputs.end()) kept = std::move(more);
  }
}

}  // namespace

Drafting::Drafting(Inputs inputs, std::uint64_t most_work) {
  if (inputs.empty()) return;
  for (std::string_view& input : inputs) input.remove_prefix(input.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  std::ranges::stable_sort(inputs, {}, &std::string_view::size);
  layout_ = layout_of(inputs, most_work);
  if (!layout_) return;
  for (const std::string_view input : inputs) survey_.add(*layout_, Rows(input));
  DraftWriter& writing = writer.emplace(*layout_, survey_);
  Inputs sample = small_sample(inputs);
  for (int round = 0; round <= kMostRefutations; ++round) {
    claims = round < kMostRefutations ? true_claims(writing, sample) : std::set<std::string>();
    const auto refused = first_refused(writing.write({claims}), inputs);
    if (refused == inputs.end()) return;
    if (std::ranges::count(sample, *refused) > 0) round = std::max(round, kMostRefutations - 1);
    sample.push_back(*refused);
  }
  writer.reset();
}

std::optional<Draft> draft(std::vector<std::string_view> inputs, std::uint64_t most_work) {
  Drafting drafting(std::move(inputs), most_work);
  if (!drafting.writer) return std::nullopt;
  const auto with = [&](Bounds bounds) { return drafting.writer->write({drafting.claims, bounds}); };
  return Draft{with(Bounds::seen), with(Bounds::from_one), with(Bounds::beyond)};
}

}  // namespace gavel::spec

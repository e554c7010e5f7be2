#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <set>

#include "runner/base/text.hpp"
#include "runner/explain/inquiry.hpp"
#include "runner/program/source/outline.hpp"
#include "runner/program/traces/stack_samples.hpp"

namespace gavel {
namespace {

constexpr std::size_t kFewestSamples = 5;

struct PlacedSample : StackSample {
  std::vector<SourcePlace> places;
};
using PlacedSamples = std::vector<PlacedSample>;

// The line with the greatest weight, and its share of all.
struct Hotspot {
  std::optional<SourcePlace> place;
  double share = 0;
};

template <typename Weigh>
Hotspot hottest(const PlacedSamples& samples, Weigh weigh) {
  std::map<SourcePlace, double> weights;
  double total = 0;
  for (const PlacedSample& sample : samples) {
    const double weight = weigh(sample);
    total += weight;
    if (!sample.places.empty() && weight > 0) weights[sample.places.front()] += weight;
  }
  const auto best = std::ranges::max_element(weights, {}, [](const auto& entry) { return entry.second; });
  return best == weights.end() ? Hotspot() : Hotspot{best->first, best->second / total};
}

// The call that stands most often in the deep stacks.
std::optional<Finding> find_recursion(const PlacedSamples& samples) {
  std::map<SourcePlace, std::size_t> calls;
  for (const PlacedSample& sample : samples) {
    for (std::size_t frame = 1; sample.is_deep && frame < sample.places.size(); ++frame) ++calls[sample.places[frame]];
  }
  if (calls.empty() || !samples.back().is_deep) return std::nullopt;
  const auto best = std::ranges::max_element(calls, {}, [](const auto& entry) { return entry.second; });
  return Finding{"stack", "its recursion goes too deep, and may never end", best->first};
}

std::optional<Finding> find_allocation(const PlacedSamples& samples) {
  if (samples.empty()) return std::nullopt;
  if (samples.back().event == StackSample::Event::crash && !samples.back().places.empty())
    return Finding{"memory", "it asks for more memory than it may have", samples.back().places.front()};
  Bytes peak = samples.front().memory;
  const Hotspot spot = hottest(samples, [&](const PlacedSample& sample) {
    const Bytes before = std::exchange(peak, std::max(peak, sample.memory));
    return static_cast<double>(peak.count - before.count);
  });
  // The sampler does not see what is taken after its last sample, which may be all that matters.
  if (!spot.place || peak < samples.front().memory * 2) return std::nullopt;
  return Finding{"memory", spot.share > 0.5 ? "most of its memory is taken up here" : "its memory grows most here",
                 spot.place};
}

bool reads_input(const std::vector<std::string_view>& lines, std::uint64_t number) {
  static const std::vector<std::string> kCalls = split_words(
      "scanf fscanf getchar getchar_unlocked getc fgetc gets fgets getline fread read readline readlines readLine "
      "input raw_input next nextInt nextLong nextLine nextDouble");
  if (number > lines.size()) return false;
  const std::string_view line = lines[number - 1];
  const auto is_called = [&](const std::string& name) { return has_call(line, name); };
  return !find_word(line, "cin").empty() || !find_word(line, "stdin").empty() || std::ranges::any_of(kCalls, is_called);
}

// Of the samples' innermost places, those whose line reads input.
std::set<SourcePlace> reading_places(const Inquiry& inquiry, const PlacedSamples& samples) {
  std::map<std::size_t, std::set<std::uint64_t>> sampled;
  for (const PlacedSample& sample : samples) {
    if (!sample.places.empty()) sampled[sample.places.front().file].insert(sample.places.front().line);
  }
  const std::vector<std::string> sources = inquiry.sources();
  std::set<SourcePlace> places;
  for (const auto& [file, numbers] : sampled) {
    const Code code = read_code(sources.at(file), inquiry.variants.source().language);
    const std::vector<std::string_view> lines = split_lines(code.bare);
    for (const std::uint64_t number : numbers) {
      if (reads_input(lines, number)) places.insert({file, number});
    }
  }
  return places;
}

std::optional<Finding> find_wait(const Inquiry& inquiry, const PlacedSamples& samples) {
  const std::set<SourcePlace> reads = reading_places(inquiry, samples);
  const auto waited = [](const PlacedSample& sample) {
    return sample.event == StackSample::Event::wait ? sample.time.count() : 0;
  };
  const auto count_time = [](const PlacedSample& sample) { return sample.time.count(); };
  double idle = 0;
  double total = 0;
  for (const PlacedSample& sample : samples) {
    idle += waited(sample);
    total += count_time(sample);
  }
  if (idle > total / 2) {
    const std::optional<SourcePlace> place = hottest(samples, waited).place;
    if (!place || !reads.contains(*place)) return Finding{"waiting", "it sleeps or waits here", place};
    return Finding{"waiting", "it waits for input that never comes; its own output may not have been flushed", place};
  }
  const Hotspot reading = hottest(samples, [&](const PlacedSample& sample) {
    return sample.input_has_ended && !sample.places.empty() && reads.contains(sample.places.front()) ? 1 : 0;
  });
  const auto is_there = [&](const PlacedSample& sample) {
    return sample.input_has_ended && !sample.places.empty() && sample.places.front() == reading.place;
  };
  if (!reading.place || 5 * static_cast<std::size_t>(std::ranges::count_if(samples, is_there)) < samples.size())
    return std::nullopt;
  return Finding{"waiting", "it goes on reading after the input has ended, for something that never comes",
                 reading.place};
}

std::optional<Finding> find_slow_line(const Inquiry& inquiry, const PlacedSamples& samples) {
  const Hotspot spot = hottest(samples, [](const PlacedSample& sample) { return sample.time.count(); });
  if (!spot.place) return std::nullopt;
  // An optimiser makes one instruction of such a loop, and may count it to the line before.
  if (inquiry.variants.has("sanitize") && inquiry.verdict == Verdict::TLE &&
      std::ranges::all_of(samples, [&](const PlacedSample& sample) { return sample.trace == samples.front().trace; }))
    return Finding{"slow", "it stays in one spot on or near this line, maybe in a loop in which nothing changes",
                   spot.place};
  const std::string share = fmt::format("about {:.0f}%", std::max(1.0, std::round(spot.share * 10)) * 10);
  if (inquiry.verdict == Verdict::OLE)
    return Finding{"output", "it spends " + share + " of its time here, maybe in a loop that never ends", spot.place};
  return Finding{"slow", "it spends " + share + " of its time on this line", spot.place};
}

}  // namespace

std::optional<Finding> ask_sampler(const Inquiry& inquiry) {
  // Of crashes, only an overflow of the stack shows in samples.
  if (inquiry.verdict == Verdict::RTE && (!inquiry.plain || inquiry.plain->outcome.signal != SIGSEGV))
    return std::nullopt;
  const std::optional<TestRun> run = inquiry.run_variant("sample", 1, 1);
  if (!run) return std::nullopt;
  PlacedSamples samples;
  std::vector<std::string> traces;
  for (const StackSample& sample : read_samples(run->outcome.errors)) {
    samples.push_back({sample});
    traces.push_back(sample.trace);
  }
  const std::vector<std::vector<SourcePlace>> places = inquiry.variants.places(inquiry.executor, {"sample"}, traces);
  for (std::size_t index = 0; index < samples.size(); ++index) samples[index].places = places[index];

  if (std::optional<Finding> recursion = find_recursion(samples)) return recursion;
  if (inquiry.verdict == Verdict::RTE) return std::nullopt;
  if (inquiry.verdict == Verdict::MLE) {
    const std::size_t error = run->outcome.errors.rfind("Traceback (most recent call last)");
    if (error == std::string::npos || !contains(run->outcome.errors.substr(error), "MemoryError"))
      return find_allocation(samples);
    return Finding{"memory", "its memory runs out here", place_of_crash(run->outcome.errors, inquiry.staged_names())};
  }
  if (std::optional<Finding> wait = find_wait(inquiry, samples)) return wait;
  return samples.size() < kFewestSamples ? std::nullopt : find_slow_line(inquiry, samples);
}

}  // namespace gavel

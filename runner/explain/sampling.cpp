#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "runner/base/text.hpp"
#include "runner/explain/mend.hpp"
#include "runner/explain/source_parts.hpp"
#include "runner/explain/steps.hpp"
#include "runner/program/source/outline.hpp"
#include "runner/program/traces/stack_samples.hpp"

namespace gavel {
namespace {

constexpr std::size_t kFewestSamples = 5;
// "Most" is said only well above a half, as samples are a matter of chance.
constexpr double kMost = 0.6;
// A flood reaches the usual limit before there are enough samples.
constexpr Bytes kSampledOutput = mib(64);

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
  return Finding{"stack", "its recursion goes too deep", best->first};
}

std::optional<Finding> find_allocation(const PlacedSamples& samples) {
  if (samples.empty()) return std::nullopt;
  Bytes peak = samples.front().memory;
  const Hotspot spot = hottest(samples, [&](const PlacedSample& sample) {
    const Bytes before = std::exchange(peak, std::max(peak, sample.memory));
    return static_cast<double>(peak.count - before.count);
  });
  // The sampler does not see what is taken after its last sample, which may be all that matters.
  if (spot.share < kMost || peak < samples.front().memory * 2) return std::nullopt;
  return observed({"memory", "most of its memory is taken up here", spot.place});
}

bool reads_input(const Inquiry& inquiry, SourcePlace place) {
  constexpr std::string_view kFunctions =
      "scanf fscanf getchar getchar_unlocked getc fgetc gets fgets getline fread read readline readlines readLine "
      "input raw_input nextInt nextLong nextLine nextDouble";
  const auto reads = [&](const Token& word, const Token& next) {
    return word.line == place.line &&
           (is_one_of(word.text, "cin stdin") || (is_one_of(word.text, kFunctions) && next.text == "("));
  };
  const std::vector<Token> tokens = inquiry.code.at(place.file).tokens();
  return std::ranges::adjacent_find(tokens, reads) != tokens.end();
}

// In C, a sample cuts a sleep short. So waits are weighed against each other, and not against the time at work.
std::optional<Finding> find_wait(const Inquiry& inquiry, const PlacedSamples& samples) {
  if (std::ranges::none_of(samples, &StackSample::is_wait)) return std::nullopt;
  const Hotspot spot = hottest(samples, [](const PlacedSample& sample) { return sample.is_wait() ? 1 : 0; });
  const bool reads = spot.place && reads_input(inquiry, *spot.place);
  return observed(
      {"waiting", reads ? "it waits here for input that never comes" : "it sleeps or waits here", spot.place});
}

struct HotBlock : Block {
  std::size_t file = 0;
};

// The innermost loop or function that most of the time is spent in. A single line is often a matter of chance.
std::optional<HotBlock> hottest_block(const Inquiry& inquiry, const PlacedSamples& samples) {
  std::optional<HotBlock> best;
  std::pair<double, std::size_t> best_rank;
  for (std::size_t file = 0; file < inquiry.code.size(); ++file) {
    for (const Block& block : blocks_in(inquiry.code[file], is_python(inquiry.variants.source().language))) {
      double total = 0;
      double inside = 0;
      double depth = 0;
      for (const PlacedSample& sample : samples) {
        const auto frame = std::ranges::find_if(sample.places, [&](SourcePlace place) {
          return place.file == file && block.first_line <= place.line && place.line <= block.last_line;
        });
        total += sample.time.count();
        if (frame == sample.places.end()) continue;
        inside += sample.time.count();
        depth += sample.time.count() * static_cast<double>(frame - sample.places.begin());
      }
      if (inside <= kMost * total) continue;
      const std::pair rank(std::round(depth / inside), block.last_line - block.first_line);
      if (best && rank > best_rank) continue;
      best = {block, file};
      best_rank = rank;
    }
  }
  return best;
}

std::optional<Finding> find_slow_part(const Inquiry& inquiry, const PlacedSamples& samples) {
  const char* kind = inquiry.verdict == Verdict::OLE ? "output" : "slow";
  const std::string most = "it spends most of its time ";
  const std::optional<HotBlock> block = hottest_block(inquiry, samples);
  const std::string lines = block ? fmt::format("lines {} to {}", block->first_line, block->last_line) : "";
  const std::optional<SourcePlace> start =
      block ? std::optional(SourcePlace{block->file, block->first_line}) : std::nullopt;
  if (block && block->function.empty()) {
    const bool is_one_line = block->first_line == block->last_line;
    return observed({kind, most + (is_one_line ? "in the loop on this line" : "in the loop of " + lines), start});
  }
  const Hotspot spot = hottest(samples, [](const PlacedSample& sample) { return sample.time.count(); });
  if (spot.share > kMost && (!block || block->function == "main"))
    return observed({kind, most + "on this line", spot.place});
  if (!block || block->function == "main") return std::nullopt;
  return observed({kind, most + "in the function '" + block->function + "'", start});
}

// The line that reads most, if the last half of the samples come after the input's end.
std::optional<SourcePlace> read_past_end(const Inquiry& inquiry, const PlacedSamples& samples) {
  const PlacedSamples late(samples.begin() + std::ssize(samples) / 2, samples.end());
  if (!std::ranges::all_of(late, &PlacedSample::input_has_ended)) return std::nullopt;
  const auto reads = [&](const PlacedSample& sample) {
    return !sample.places.empty() && reads_input(inquiry, sample.places.front()) ? 1 : 0;
  };
  return hottest(late, reads).place;
}

// while (getchar() != '\n') never ends on a last line without a line break.
Effect try_final_line_break(Inquiry& inquiry) {
  const OpenTest& test = inquiry.test;
  if (!inquiry.executor.task.is<Batch>() || !test.answer || size_of(test.input.get()) > mib(8)) return Effect::unknown;
  const std::string input = read_whole(test.input.get());
  if (input.ends_with('\n')) return Effect::unknown;
  const OpenTest longer = test_from_text(test.settings, input + "\n", read_whole(test.answer.get()));
  const Verdict verdict = inquiry.run(inquiry.solution.program, longer, inquiry.time_to_pass()).result.verdict;
  if (verdict == Verdict::WA) return Effect::ends;
  return verdict == Verdict::AC ? Effect::passes : Effect::none;
}

std::optional<Finding> explain_long_run(Inquiry& inquiry, const PlacedSamples& samples) {
  std::optional<Finding> slow = samples.size() < kFewestSamples ? std::nullopt : find_slow_part(inquiry, samples);
  const std::optional<SourcePlace> read = read_past_end(inquiry, samples);
  if (const Effect effect = try_final_line_break(inquiry); cures(effect)) {
    return Finding{"waiting",
                   "it does not stop at the end of the input, whose last line has no line break; with one " +
                       cure_in_words(inquiry, effect),
                   slow ? slow->place : read};
  }
  return read ? observed({"waiting", "it goes on reading here after the input has ended", read}) : slow;
}

struct Sampled {
  Outcome outcome;
  PlacedSamples samples;
};

Sampled take_samples(Inquiry& inquiry, const VariantNames& names) {
  Task task = inquiry.executor.task;
  if (inquiry.verdict == Verdict::OLE) task.limits.output = kSampledOutput;
  const Executor executor{inquiry.executor.box, inquiry.executor.tools, task, inquiry.executor.times};
  const std::optional<TestRun> run = inquiry.run_variant(names, executor, 1);
  if (!run) return {};
  Sampled sampled{run->outcome};
  std::vector<std::string> traces;
  const bool waits_matter = inquiry.verdict == Verdict::TLE && run->outcome.cpu < run->limits.cpu;
  for (const StackSample& sample : read_samples(run->outcome.errors)) {
    if (sample.is_wait() && !waits_matter) continue;
    sampled.samples.push_back({sample});
    traces.push_back(sample.trace);
  }
  const std::vector<std::vector<SourcePlace>> places = inquiry.variants.places(inquiry.executor, names, traces);
  for (std::size_t index = 0; index < places.size(); ++index) sampled.samples[index].places = places[index];
  return sampled;
}

std::optional<Finding> explain_memory(const Inquiry& inquiry, const Sampled& run) {
  if (!inquiry.solution.program->reports_out_of_memory(run.outcome.errors)) return find_allocation(run.samples);
  std::optional<SourcePlace> place;
  if (!inquiry.is_c_or_cpp()) place = place_of_crash(run.outcome.errors, inquiry.staged_names());
  if (inquiry.is_c_or_cpp() && !run.samples.empty() && !run.samples.back().places.empty())
    place = run.samples.back().places.front();
  return place ? std::optional(observed({"memory", "its memory runs out here", place})) : std::nullopt;
}

}  // namespace

std::optional<Finding> ask_sampler(Inquiry& inquiry) {
  // Of crashes, only an overflow of the stack shows in samples.
  if (inquiry.verdict == Verdict::RTE && inquiry.graded().signal != SIGSEGV) return std::nullopt;
  if (inquiry.verdict == Verdict::RTE && inquiry.screening && inquiry.screening->fault &&
      inquiry.screening->fault->kind != "stack")
    return std::nullopt;
  Sampled run = take_samples(inquiry, {"sample"});
  if (std::optional<Finding> recursion = find_recursion(run.samples))
    return inquiry.plain ? *recursion : observed(*recursion);
  if (inquiry.verdict == Verdict::RTE) return std::nullopt;
  if (inquiry.verdict == Verdict::MLE) return explain_memory(inquiry, run);
  if (std::optional<Finding> wait = find_wait(inquiry, run.samples)) return wait;
  // An optimiser makes one instruction of a loop in which nothing changes, and may count it to another line.
  const auto is_at_one_spot = [&](const PlacedSample& sample) { return sample.trace == run.samples.front().trace; };
  if (inquiry.verdict == Verdict::TLE && inquiry.variants.has("unoptimised") &&
      std::ranges::all_of(run.samples, is_at_one_spot))
    run = take_samples(inquiry, {"sample", "unoptimised"});
  return explain_long_run(inquiry, run.samples);
}

}  // namespace gavel

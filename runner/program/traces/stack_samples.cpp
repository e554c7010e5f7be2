#include "runner/program/traces/stack_samples.hpp"

#include <algorithm>

#include "runner/base/text.hpp"

namespace gavel {

std::vector<StackSample> read_samples(std::string_view errors) {
  using enum StackSample::Event;
  std::vector<StackSample> samples;
  for (const std::string_view line : split_lines(errors)) {
    if (!line.starts_with("gavel-sample ")) continue;
    const std::size_t frames = std::min(line.find('\t'), line.size());
    const std::vector<std::string> words = split_words(line.substr(0, frames));
    if (words.size() != 6) continue;
    const auto number = [&](std::size_t index) {
      return std::clamp(parse_number(words[index]).value_or(0), 0.0, 1e12);
    };
    StackSample sample{.time = Seconds(number(2) / 1e6),
                       .memory = kib(static_cast<std::uint64_t>(number(3))),
                       .is_deep = number(4) != 0,
                       .input_has_ended = number(5) != 0,
                       .trace = replace_all(line.substr(frames), "\t", "\n")};
    if (words[1] != "run") sample.event = words[1] == "wait" ? wait : crash;
    samples.push_back(std::move(sample));
  }
  return samples;
}

}  // namespace gavel

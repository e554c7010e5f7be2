#include "runner/spec/validate/ranges.hpp"

#include <algorithm>

#include "runner/spec/validate/reader.hpp"

namespace gavel::spec {
namespace {

void widen_to(Ranges::Range& range, const Value& value) {
  if (compare_values(value, range.low).value_or(-1) < 0) range.low = value;
  if (compare_values(value, range.high).value_or(1) > 0) range.high = value;
}

std::string range_name(const Step& step) {
  const std::string name = step.words.empty() ? "line " + std::to_string(step.place.line) : step.words;
  return step.kind == Step::Kind::text || step.kind == Step::Kind::pattern ? "len(" + name + ")" : name;
}

}  // namespace

Ranges::Ranges(const Description& description, std::string_view input) {
  std::vector<Range> by_step(description.step_count);
  Reading reading{Spacing::loose};
  reading.watch = [&](const Step& step, const Value& read, Memory&) {
    if (!step.is_value()) return;
    Range& range = by_step[step.number];
    if (range.name.empty()) range.name = range_name(step);
    if (step.kind == Step::Kind::real) return widen_to(range, Value::real(read.number, read.scale));
    widen_to(range, read.number);
  };
  if (validate(description, input, reading)) return;
  for (const Range& range : by_step) {
    if (!range.name.empty()) add(range);
  }
}

void Ranges::add(const Range& range) {
  const auto known =
      std::find_if(ranges_.begin(), ranges_.end(), [&](const Range& other) { return other.name == range.name; });
  if (known == ranges_.end()) return ranges_.push_back(range);
  widen_to(*known, range.low);
  widen_to(*known, range.high);
}

void Ranges::add(const Ranges& other) {
  for (const Range& range : other.ranges_) add(range);
}

}  // namespace gavel::spec

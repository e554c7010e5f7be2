#include "runner/spec/language/walk.hpp"

#include <algorithm>
#include <utility>

#include "runner/spec/language/explain.hpp"

namespace gavel::spec {

Walk::Walk(const Description& description, std::uint64_t most_work)
    : description_(description), memory_(description), series_(description.step_count) {
  memory_.most_work = most_work;
}

bool Walk::fail(const Step& step, std::string cause) {
  failure_ = {&step, std::move(cause)};
  return false;
}

std::optional<Value> Walk::number(const Step& step, const Expression& expression) {
  Value value = memory_.evaluate(expression);
  if (value.is_number()) return value;
  fail(step, value.exists() ? "a string stands where a number must" : to_text(value));
  return std::nullopt;
}

std::optional<std::int64_t> Walk::count(const Step& step, const Expression& expression) {
  const std::optional<Value> value = number(step, expression);
  if (!value) return std::nullopt;
  if (value->kind == Value::Kind::integer && value->number >= 0) return value->number.clamped();
  fail(step, "a count cannot be " + for_message(*value));
  return std::nullopt;
}

std::optional<bool> Walk::truth(const Step& step) {
  const std::optional<Value> value = number(step, step.value);
  return value ? std::optional(value->is_true()) : std::nullopt;
}

bool Walk::run(const Block& block) {
  cursors_.push_back({&block, 0});
  bool ok = true;
  while (ok && cursors_.back().next < block.size()) ok = run(block[cursors_.back().next++]);
  cursors_.pop_back();
  return ok;
}

bool Walk::run(const Step& step) {
  using Kind = Step::Kind;
  ++memory_.work;
  if (step.only_for_writing && !is_writing()) return true;
  switch (step.kind) {
    case Kind::literal: {
      const Value text = memory_.evaluate(step.value);
      if (text.kind == Value::Kind::text) return literal(step, text.text());
      return fail(step, text.exists() ? "a number stands where a string must" : to_text(text));
    }
    case Kind::line_end:
      return line_end(step);
    case Kind::input_end:
      return input_end(step);
    case Kind::check:
      return check(step);
    case Kind::unique:
      return unique(step);
    case Kind::set:
      return set(step);
    case Kind::forget:
      return forget(step);
    case Kind::output:
      return output(step);
    case Kind::goal:
      return goal(step);
    case Kind::repeat:
    case Kind::loop:
      return loop(step);
    case Kind::branch: {
      const std::optional<bool> taken = decide(step);
      return taken && run(*taken ? step.body : step.other);
    }
    case Kind::either:
      return either(step);
    case Kind::group:
      return run(step.body);
    default:
      return value(step);
  }
}

Walk::Series& Walk::series(const Step& step) {
  Series& series = series_[step.number];
  const Frame& frame = frames_.back();
  if (series.frame != frame.id) {
    constexpr std::int64_t kLongestTable = 1 << 23;
    series = {frame.id, frame.pass};
    if (step.kind == Step::Kind::unique && !is_writing() && frame.count > 1000) {
      series.small.resize(std::min(frame.count, kLongestTable / 4) * 4);
      memory_.work += series.small.size() / 64;
    }
  }
  if (series.pass == frame.pass) return series;
  const std::int64_t pass = std::exchange(series.pass, frame.pass);
  if (!series.latest.exists()) return series;
  series.previous = std::exchange(series.latest, {});
  const std::int64_t taken = series.previous.number.clamped();
  const bool is_unique = step.kind == Step::Kind::unique;
  if (is_unique && series.previous.kind == Value::Kind::text) {
    series.keys.emplace(series.previous.text(), pass);
  } else if (is_unique && static_cast<std::uint64_t>(taken) < series.small.size()) {
    series.small[taken] = static_cast<std::uint32_t>(pass + 1);
  } else if (is_unique || (step.hints.distinct && step.order == 0 && is_writing())) {
    series.beyond[taken] = is_unique ? pass : taken + 1;
  }
  return series;
}

std::int64_t Walk::Series::pass_of(const Value& key) const {
  if (key.shared) return keys.count(*key.shared) > 0 ? keys.at(*key.shared) : -1;
  const std::int64_t number = key.number.clamped();
  if (static_cast<std::uint64_t>(number) < small.size()) return std::int64_t{small[number]} - 1;
  const std::int64_t* found = beyond.find(number);
  return found == nullptr ? -1 : *found;
}

void Walk::take_back_series(const Block& block) {
  for_each_step(block, [&](const Step& step) {
    Series& series = series_[step.number];
    if (series.frame == frames_.back().id && series.pass == frames_.back().pass) series.latest = {};
  });
}

bool Walk::keep(const Step& step, Value&& value) {
  if (step.order != 0 || (step.hints.distinct && is_writing())) {
    Series& earlier = series(step);
    if (compare_values(value, earlier.previous).value_or(0) * step.order < 0) {
      return fail(step, for_message(value) + " comes after " + for_message(earlier.previous) +
                            ", but the values must " + (step.order > 0 ? "be sorted" : "descend"));
    }
    earlier.latest = value;
  }
  return memory_.store(step, std::move(value)) || fail(step, "an index has no value");
}

bool Walk::check(const Step& step) {
  if (is_writing() && looks_ahead(step.value)) return true;
  const std::optional<bool> holds = truth(step);
  if (holds != false) return holds.has_value();
  return fail(step, why_it_fails(step, memory_, in_output_));
}

bool Walk::unique(const Step& step) {
  for (std::size_t i = 0; in_output_ && step.element.empty() && i < step.index.size(); ++i) {
    if (const Value part = memory_.evaluate(step.index[i]); !part.exists()) return fail(step, to_text(part));
  }
  Value key = step.index.size() == 1 ? memory_.evaluate(step.index[0]) : Value();
  if (key.kind == Value::Kind::real && key.floor() == key.ceiling()) key = key.floor();
  if (key.kind != Value::Kind::integer || !key.number.is_small()) {
    std::string text;
    for (const Expression& part : step.index) text += to_key(memory_.evaluate(part));
    key = Value::of_text(std::move(text));
  }
  Series& earlier = series(step);
  const std::int64_t pass = earlier.pass_of(key);
  if (pass < 0) {
    earlier.latest = std::move(key);
    return true;
  }
  if (!step.element.empty() && !step.words.empty()) {
    std::vector<Expression> first = step.element;
    first.back() = constant(memory_.evaluate(first.back()).number - (frames_.back().pass - pass));
    return fail(step, memory_.name_of(step.words, step.element) + " = " + for_message(memory_.evaluate(step.index[0])) +
                          " repeats " + memory_.name_of(step.words, first));
  }
  std::string shown;
  for (const Expression& part : step.index) shown += for_message(memory_.evaluate(part)) + " ";
  return fail(step, shown + "came before, but the values must be distinct");
}

bool Walk::forget(const Step& step) {
  const std::optional<Value> otherwise = step.value ? number(step, step.value) : Value();
  if (otherwise) memory_.forget(step.variable, *otherwise);
  return otherwise.has_value();
}

bool Walk::set(const Step& step) {
  if (in_output_ && !step.index.empty()) memory_.work += kWorkOfKeeping;
  Value value = memory_.evaluate(step.value);
  if (!value.exists()) return fail(step, to_text(value));
  return memory_.store_undoably(step, std::move(value)) || fail(step, "an index has no value");
}

bool Walk::loop(const Step& step) {
  const std::optional<std::int64_t> passes_due = step.kind == Step::Kind::repeat ? count(step, step.value) : -1;
  if (!passes_due) return false;
  frames_.push_back({&step, ++frame_count_, *passes_due, 0, cursors_.size()});
  const bool ok = begin_loop(step) && passes(step) && end_loop(step);
  frames_.pop_back();
  return ok;
}

bool Walk::passes(const Step& step) {
  const bool is_counted = step.kind == Step::Kind::repeat;
  // Our own arrays count from 1, and checktestdata's loops from 0.
  const std::optional<Value> first = is_counted ? number(step, step.low) : Integer(description_.has_fields ? 1 : 0);
  const std::optional<std::int64_t> fewest = !is_counted && step.low ? count(step, step.low) : 0;
  const std::optional<std::int64_t> most = !is_counted && step.high ? count(step, step.high) : Integer::kLarge;
  if (!first || !fewest || !most) return false;
  const Integer start = first->floor();
  for (std::int64_t done = 0;; frames_.back().pass = ++done) {
    ++memory_.work;
    if (out_of_work()) return fail(step, kTooManySteps);
    if (step.variable >= 0) memory_[step.variable].set(start + done);
    const std::optional<bool> goes_on = is_counted ? done < frames_.back().count : decide(step);
    if (!goes_on) return false;
    if (*goes_on && done == *most) return fail(step, "there may be at most " + std::to_string(done) + " of these");
    if (!*goes_on) {
      return done >= *fewest ||
             fail(step, "there must be at least " + std::to_string(*fewest) + " of these, not " + std::to_string(done));
    }
    if (!pass(step)) return false;
  }
}

bool Walk::pass(const Step& step) {
  return (step.other.empty() || frames_.back().pass == 0 || run(step.other)) && run(step.body);
}

}  // namespace gavel::spec

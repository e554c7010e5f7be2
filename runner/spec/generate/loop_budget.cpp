// How a RandomWriter plans loops, and shares its room among their passes.

#include <algorithm>

#include "runner/spec/generate/random_writer.hpp"

namespace gavel::spec {
namespace {

constexpr std::int64_t kMostPasses = 50'000'000;
constexpr std::int64_t kMostEdges = 10'000'000;
// The largest room, with some slack. An input that cannot be smaller is refused.
constexpr std::int64_t kMostBytesNeeded = 40 << 20;
constexpr std::int64_t kManyPasses = 1000;
constexpr int kMostRetries = 16;

}  // namespace

Cost RandomWriter::spent() {
  Cost cost{static_cast<std::int64_t>(text_.size())};
  for (std::size_t i = 0; i < description_.budgets.size(); ++i) {
    cost[1 + i] = memory_[description_.budgets[i].variable].ceiling().clamped();
  }
  return cost;
}

Cost RandomWriter::ceiling() {
  Cost cost = plan().ceiling;
  for (std::size_t i = 0; i < description_.budgets.size(); ++i) {
    const Value limit = memory_.evaluate(description_.budgets[i].limit);
    if (limit.is_number()) cost[1 + i] = std::min(cost[1 + i], limit.floor().clamped());
  }
  return cost;
}

// Of the steps that are left in the blocks from this depth inwards.
Cost RandomWriter::cost_of_rest(std::size_t from_depth) {
  Forecast forecast(memory_);
  for (std::size_t depth = cursors_.size(); depth-- > from_depth;)
    forecast.add(*cursors_[depth].block, cursors_[depth].next);
  return forecast.cost;
}

std::int64_t RandomWriter::most_that_fits(const Step& step, std::int64_t low, std::int64_t wanted,
                                          const std::function<Value(std::int64_t)>& value_of) {
  const Cost before = spent();
  const Value old = memory_[step.variable];
  const auto excess = [&](std::int64_t candidate) {
    memory_[step.variable] = value_of(candidate);
    Cost cost = cost_of_rest(frames_.back().depth);
    const Cost limit = ceiling();
    for (std::size_t i = 0; i < cost.size(); ++i) cost[i] = bounded_sum(bounded_sum(cost[i], before[i]), -limit[i]);
    return cost;
  };
  const auto within = [](const Cost& cost, const Cost& allowed) {
    return std::equal(cost.begin(), cost.end(), allowed.begin(),
                      [](std::int64_t a, std::int64_t b) { return a <= std::max<std::int64_t>(b, 0); });
  };
  if (low < wanted && !within(excess(wanted), {})) {
    // What even the lowest value overspends is no reason to choose that.
    Cost unavoidable = excess(low);
    if (unavoidable[0] > 0) unavoidable[0] = bounded_sum(unavoidable[0], plan().retries + failed_tries_);
    for (std::int64_t high = wanted; low < high;) {
      const std::int64_t middle = low + (high - low + 1) / 2;
      within(excess(middle), unavoidable) ? low = middle : high = middle - 1;
    }
    wanted = low;
  }
  memory_[step.variable] = old;
  return wanted;
}

// Finding that out by writing would take seconds, in every try.
bool RandomWriter::can_fit(const Step& step) {
  const std::uint64_t work = memory_.work;
  Forecast forecast(memory_, Forecast::Lengths::shortest);
  forecast.add(step);
  memory_.work = work;  // which steers the choices that follow
  // What came before may have been larger than it had to be, so it does not count.
  return forecast.cost[0] <= kMostBytesNeeded || fail_as_too_large(step);
}

bool RandomWriter::value(const Step& step) {
  return (!step.pattern || frames_.size() > 1 || can_fit(step)) && Writer::value(step);
}

bool RandomWriter::begin_loop(const Step& step) {
  const bool is_outermost = frames_.size() == 2;
  if ((is_outermost || frames_.back().count > kManyPasses) && !can_fit(step)) return false;
  plans_.resize(frames_.size() - 1);
  Plan made;
  made.ceiling = made.loop_ceiling = plans_.back().ceiling;
  made.size = made.loop_size = plans_.back().size;
  made.passes = frames_.back().count;
  plans_.push_back(std::move(made));
  if (step.hints.spends || step.kind == Step::Kind::loop) plan_room(step, plan());
  if (plan().passes > (step.graph ? kMostEdges : kMostPasses)) return fail_as_too_large(step);
  if (!step.graph) return true;
  const std::optional<std::int64_t> vertices = count(step, step.graph->vertices);
  if (vertices) plan().edges = random_graph(*step.graph, *vertices, plan().passes, random_);
  memory_.work += plan().edges.size();
  return vertices.has_value();
}

void RandomWriter::plan_room(const Step& loop, Plan& made) {
  const Cost after = cost_of_rest(frames_[frames_.size() - 2].depth);
  const Cost before = spent();
  const Cost limit = ceiling();
  {
    Forecast forecast(memory_);
    forecast.add(loop.other);
    forecast.add(loop.body);
    made.least = forecast.cost;
  }
  std::int64_t most = kMostPasses;
  for (std::size_t i = 0; i < limit.size(); ++i) {
    const bool is_shared = i == 0 || (loop.hints.budgets >> (i - 1) & 1U) != 0;
    made.loop_ceiling[i] = is_shared && limit[i] < Integer::kLarge ? bounded_sum(limit[i], -after[i]) : Integer::kLarge;
    if (made.least[i] > 0) most = std::min(most, (made.loop_ceiling[i] - before[i]) / made.least[i]);
  }
  if (loop.kind == Step::Kind::loop) {
    const std::int64_t low = loop.low ? std::max<std::int64_t>(memory_.evaluate(loop.low).number.clamped(), 0) : 1;
    const std::int64_t declared = loop.high ? memory_.evaluate(loop.high).number.clamped() : Pattern::kAny;
    const bool is_stated = declared < Pattern::kAny || loop.hints.budgets != 0;
    const std::int64_t high = std::max(low, is_stated ? declared : kUnstated);
    const std::int64_t span = std::min(high - low, declared < Pattern::kAny ? kMostPasses : 100 * kUnstated);
    made.passes = std::max(
        low, std::min(most, any_count(low, high, span, loop.hints.spends ? Hints::Use::cases : Hints::Use::count)));
  }
  made.is_even = random_.percent(50);
  if (made.passes > 1 && !made.is_even && random_.percent(60)) {
    made.huge = random_.pick<std::int64_t>({0, made.passes - 1, uniform(random_, 0, made.passes - 1)});
  }
}

void RandomWriter::share_room(Plan& current) {
  constexpr int kTinySize = 6;
  const std::int64_t pass = frames_.back().pass;
  const std::int64_t left = std::max<std::int64_t>(current.passes - pass, 1);
  const Cost before = spent();
  const int percent = current.is_even || left == 1 ? 100 : random_.between(0, 200);
  if (current.huge >= 0)
    current.size = pass == current.huge ? current.loop_size : std::min(current.loop_size, kTinySize);
  for (std::size_t i = 0; i < before.size(); ++i) {
    current.ceiling[i] = current.loop_ceiling[i];
    if (current.loop_ceiling[i] == Integer::kLarge) continue;
    const std::int64_t needed = bounded_sum(before[i], bounded_product(current.least[i], left));
    const std::int64_t spare = std::max<std::int64_t>(bounded_sum(current.loop_ceiling[i], -needed), 0);
    const std::int64_t share = pass == current.huge ? spare - spare / 16 * static_cast<int>(left > 1)
                                                    : std::min(bounded_product(spare / left, percent) / 100, spare);
    current.ceiling[i] = bounded_sum(bounded_sum(before[i], current.least[i]), left == 1 ? spare : share);
  }
}

bool RandomWriter::goes_on(const Step& /*loop*/) { return frames_.back().pass < plan().passes; }

bool RandomWriter::pass(const Step& step) {
  // Only its own values can end such a loop, so they are made as low as they can be.
  const std::int64_t overdue = frames_.back().pass - plan().passes;
  if (overdue > 10'000) return fail(step, "this loop does not end");
  if (step.hints.spends) share_room(plan());
  if (overdue >= 0) plan().size = 1;
  const std::size_t size = text_.size();
  const bool at_line_start = starts_line_;
  for (plan().retries = overdue > 0 ? 1 : 0;; ++plan().retries) {
    const std::uint64_t started = memory_.work;
    const std::size_t mark = memory_.mark();
    const bool ok = Writer::pass(step);
    memory_.release(mark, !ok);
    // Doing much again is left to whoever can also lower the size.
    constexpr std::uint64_t kWorthRetrying = 20'000;
    if (ok || plan().retries == kMostRetries || memory_.work - started > kWorthRetrying || out_of_work()) return ok;
    take_back(size, at_line_start);
  }
}

}  // namespace gavel::spec

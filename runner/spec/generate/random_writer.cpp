// How a RandomWriter chooses values. room.cpp has how it plans loops.

#include "runner/spec/generate/random_writer.hpp"

#include <algorithm>
#include <set>

namespace gavel::spec {
namespace {

constexpr std::int64_t kLargestRoom = 32 << 20;
constexpr std::size_t kLargestInput = 96 << 20;
constexpr std::int64_t kLargestCount = 30'000'000;
constexpr std::size_t kRememberedNumbers = 64;

std::int64_t room_at(int size) { return 80 * size + span_at(kLargestRoom, size); }

// The smallest input may be much larger than the room, and is then still worth some work.
std::uint64_t work_for(int size, int failed_tries) {
  return (failed_tries < 2 ? 100'000'000 : 20'000'000) + 8 * room_at(size);
}

bool has_one_count(const Description& description) {
  int counts = 0;
  for_each_step(description.steps, [&](const Step& step) {
    const bool is_count = step.kind == Step::Kind::integer && step.hints.use >= Hints::Use::count;
    counts += static_cast<int>(is_count || (step.pattern && step.hints.spends) ||
                               (step.kind == Step::Kind::text && !same(step.low, step.high)));
  });
  return counts <= 1;
}

}  // namespace

RandomWriter::RandomWriter(const Description& description, const Request& request, int failed_tries, Random& random)
    : Writer(description, work_for(request.size, failed_tries), kLargestInput),
      request_(request),
      failed_tries_(failed_tries),
      random_(random),
      at_limits_(request.size >= 100 && failed_tries < 2 && (random.percent(50) || has_one_count(description))),
      is_square_(!at_limits_ && random.percent(20)),
      habits_(description.step_count) {
  if (random.percent(50)) theme_ = NumberShape::any_kind(random);
  Plan& whole_input = plans_.emplace_back();
  whole_input.ceiling.fill(Integer::kLarge);
  whole_input.ceiling[0] = room_at(request.size);
  whole_input.size = request.size;
}

RandomWriter::Habit& RandomWriter::habit(const Step& step) {
  Habit& habit = habits_[step.number];
  if (habit.frame != frames_.back().id) habit = {frames_.back().id, {}, {}, {}, random_.below(100)};
  return habit;
}

// After a failure, shapes give way to chance.
bool RandomWriter::is_erratic() { return plan().retries > 0 && (plan().retries > 3 || random_.percent(50)); }

int RandomWriter::propose_digits(const Step& step, int fewest, int most) {
  const int style = habit(step).style;
  if (style < 30 && !is_erratic()) return fewest;
  if (step.most_digits && style < 70) return most;
  return random_.between(fewest, std::min(most, fewest + 6));
}

Integer RandomWriter::propose_number(const Step& step, const Range& declared, const Range& allowed) {
  if (step.end != 0) return edge_end(step, allowed);
  if (allowed.low == allowed.high) return allowed.low;
  if (!allowed.low.is_small() || !allowed.high.is_small()) return large_number(step, allowed);
  const std::int64_t low = allowed.low.clamped();
  const std::int64_t high = allowed.high.clamped();
  std::int64_t value = small_number(step, declared, low, high);
  if (step.hints.use >= Hints::Use::count || step.hints.spends || step.hints.use == Hints::Use::range) {
    const auto is_exact = [](const Budget& budget) { return budget.exact; };
    if (step.hints.spends && std::any_of(description_.budgets.begin(), description_.budgets.end(), is_exact))
      value = high;
    value = most_that_fits(step, low, value, [&](std::int64_t units) {
      return allowed.digits == 0 ? Value(Integer(units)) : Value::real(units, allowed.digits);
    });
  }
  if (earlier_numbers_.size() == 2 * kRememberedNumbers) {
    earlier_numbers_.erase(earlier_numbers_.begin(), earlier_numbers_.begin() + kRememberedNumbers);
  }
  earlier_numbers_.push_back(value);
  return value;
}

Integer RandomWriter::edge_end(const Step& step, const Range& range) {
  const auto pass = static_cast<std::size_t>(frames_.back().pass);
  if (pass >= plan().edges.size() || plan().retries > 3) {
    return range.low + uniform(random_, 0, (range.high - range.low).clamped());
  }
  const bool is_first = (step.end == 1) == (plan().retries % 2 == 0);
  return range.low + (is_first ? plan().edges[pass].first : plan().edges[pass].second);
}

std::int64_t RandomWriter::small_number(const Step& step, const Range& declared, std::int64_t low, std::int64_t high) {
  const Hints::Use use = step.hints.use;
  if (use >= Hints::Use::count || (use == Hints::Use::range && habit(step).style < 75)) {
    // A bound that is made of other counts has grown with the size already.
    const std::int64_t span = step.high.op == Op::constant ? (declared.high - declared.low).clamped() : -1;
    return any_count(low, high, span, use);
  }
  if (request_.profile == Profile::small && step.high.op == Op::constant && plan().retries < 4 && failed_tries_ < 8) {
    const std::int64_t centre = std::clamp<std::int64_t>(0, low, high);
    const std::int64_t room = step.hints.distinct ? frames_.back().count : 0;
    const std::int64_t reach =
        std::min(span_at(high - low, request_.size) / 16 + request_.size / 2, Integer::kLarge) + room + 1;
    if (request_.size < 100) low = std::max(low, centre - reach);
    if (request_.size < 100) high = std::min(high, centre + reach);
  }
  // Reals are often whole numbers, or halves.
  if (const int style = habit(step).style; declared.digits > 0 && declared.digits < 18 && style % 5 < 2) {
    const std::int64_t unit = Integer::power_of_ten(declared.digits).clamped() / (1 + style % 5);
    if (low / unit < high / unit) return std::clamp(shaped(step, low / unit, high / unit) * unit, low, high);
  }
  return shaped(step, low, high);
}

std::int64_t RandomWriter::shaped(const Step& step, std::int64_t low, std::int64_t high) {
  const Frame& frame = frames_.back();
  std::optional<NumberShape>& shape = habit(step).numbers;
  if (!shape)
    shape.emplace(theme_ && random_.percent(85) ? *theme_ : NumberShape::any_kind(random_), plan().passes, random_);
  if (is_erratic()) {
    return NumberShape(NumberShape::any_kind(random_), 1, random_).next(low, high, 0, earlier_numbers_, random_);
  }
  if (step.order != 0 && (frame.pass > 0 || !shape->is_tiny())) {
    const std::int64_t fair_gap = (high - low) / (std::max<std::int64_t>(plan().passes - frame.pass, 1) + 1);
    const std::int64_t gap = uniform(random_, 0, std::min(shape->is_tiny() ? 2 : 2 * fair_gap + 1, high - low));
    const bool jumps = frame.pass + 1 == plan().passes && random_.percent(30);
    if (jumps) return step.order > 0 ? high : low;
    return step.order > 0 ? low + gap : high - gap;
  }
  std::int64_t value = shape->next(low, high, frame.pass, earlier_numbers_, random_);
  if (!step.hints.distinct || shape->is_tiny()) return value;
  for (int tries = 0; tries < 3 && series(step).beyond.find(value) != nullptr; ++tries)
    value = uniform(random_, low, high);
  return value;
}

// Such a number is chosen by its length, as a count is.
Integer RandomWriter::large_number(const Step& step, const Range& range) {
  constexpr std::int64_t kAlwaysAllowed = 40;
  const auto longest = static_cast<std::int64_t>(std::max(range.low.digits(), range.high.digits()));
  if (longest <= kAlwaysAllowed && (range.high - range.low).is_small()) {
    return range.low + shaped(step, 0, (range.high - range.low).clamped());
  }
  const std::int64_t low = std::max(range.low.clamped(), 1 - Integer::kLarge);
  const std::int64_t high = std::min(range.high.clamped(), Integer::kLarge - 1);
  const bool stays_small = request_.profile == Profile::small && request_.size < 90;
  if (low < high && (stays_small || random_.percent(at_limits_ ? 5 : 30))) {
    return small_number(step, {low, high, range.digits}, low, high);
  }
  std::int64_t digits = any_count(std::min(longest, kAlwaysAllowed), longest, longest, Hints::Use::count);
  if (random_.percent(30)) digits = uniform(random_, 1, digits);
  const std::int64_t room = std::max((ceiling()[0] - spent()[0]) / 2, kAlwaysAllowed);
  digits = most_that_fits(step, 1, std::min(digits, room), text_of_length);
  const bool is_negative = range.high.sign() <= 0 || (range.low.sign() < 0 && random_.percent(50));
  Integer size = long_number(digits, random_);
  const Integer& bound = is_negative ? range.low : range.high;
  if (magnitude(bound) <= size) size = random_.percent(50) ? magnitude(bound) - random_.below(2) : size / 10;
  if (random_.percent(10)) {
    size = calculate('^', Integer(2), Integer(random_.pick({63, 64, 127}))).number;
    size = size + random_.between(-1, 0);
  }
  return is_negative ? -size : size;
}

// `span` is that of the declared range, or -1 if the size is not to limit it.
std::int64_t RandomWriter::any_count(std::int64_t low, std::int64_t high, std::int64_t span, Hints::Use use) {
  const int size = plan().size;
  const int failures = plan().retries + failed_tries_ / 2;
  std::int64_t open = high - low;
  if (span >= 0 && size < 100) open = std::min(open, span_at(std::min(span, kLargestCount), size) + failures);
  const int dice = random_.below(100);
  if (use == Hints::Use::cases && dice < 50 && !(at_limits_ && description_.budgets.empty())) {
    return low + (dice < 25 ? std::min<std::int64_t>(low == 0 ? 1 : 0, open)
                            : uniform(random_, 0, std::min<std::int64_t>(open, 5)));
  }
  if (at_limits_ && failures == 0) return low + open;
  if (size <= 25 || failures > 0) return low + (dice < 35 ? open : uniform(random_, 0, open));
  if (dice >= 90 || is_square_) return low + span_at(open, 50);
  return low + (dice >= 65 ? uniform(random_, 0, open) : std::max<std::int64_t>(open - (dice >= 60 ? 1 : 0), 0));
}

std::string RandomWriter::any_text(const Step& step, std::int64_t shortest, std::int64_t longest) {
  std::int64_t length = shortest;
  if (step.high.constant.number == Pattern::kAny) longest = shortest + kUnstated;
  // The shapes have too few strings for a long list of distinct ones.
  const bool is_crowded = step.hints.distinct && plan().retries > 3;
  if (shortest < longest) {
    length = any_count(shortest, longest, step.high.op == Op::constant ? longest - shortest : -1, Hints::Use::count);
    if (is_crowded) length = std::clamp<std::int64_t>(plan().retries * 2, length, longest);
    length = std::max(shortest, std::min(length, ceiling()[0] - spent()[0]));
    length = most_that_fits(step, shortest, length, text_of_length);
  }
  if (is_crowded) {
    const std::string letters = usable(step.characters);
    std::string text(length, ' ');
    for (char& letter : text) letter = random_.pick(letters);
    return text;
  }
  std::optional<TextShape>& shape = habit(step).texts;
  if (!shape || is_erratic()) shape.emplace(usable(step.characters), random_);
  return shape->next(length, earlier_text_, random_);
}

std::string RandomWriter::propose_text(const Step& step, std::int64_t shortest, std::int64_t longest) {
  std::vector<std::string>& sorted = habit(step).sorted;
  if (step.order != 0 && sorted.empty()) {
    std::multiset<std::string> texts;
    const auto wanted = static_cast<std::size_t>(plan().passes);
    for (std::size_t tries = 0; texts.size() < wanted && tries < 20 * wanted; ++tries) {
      std::string text = any_text(step, shortest, longest);
      memory_.work += 1 + text.size() / 16;
      if (step.hints.distinct && texts.count(text) > 0) {
        habit(step).texts.reset();
      } else {
        texts.insert(std::move(text));
      }
    }
    sorted.assign(texts.begin(), texts.end());
    if (step.order < 0) std::reverse(sorted.begin(), sorted.end());
  }
  const auto pass = static_cast<std::size_t>(frames_.back().pass);
  std::string text = pass < sorted.size() ? sorted[pass] : any_text(step, shortest, longest);
  if (text.size() > 1) earlier_text_ = text;
  if (!step.once.empty()) place_once(step, text);
  return text;
}

void RandomWriter::place_once(const Step& step, std::string& row) {
  const auto width = static_cast<std::int64_t>(row.size());
  const std::int64_t all = width * plan().passes;
  std::vector<std::int64_t>& cells = plan().cells;
  while (cells.size() < step.once.size() && static_cast<std::int64_t>(cells.size()) < all) {
    const std::int64_t anywhere = uniform(random_, 0, all - 1);
    const std::int64_t cell =
        random_.percent(70) ? anywhere : random_.pick<std::int64_t>({0, width - 1, all - width, all - 1});
    if (std::count(cells.begin(), cells.end(), cell) == 0) cells.push_back(cell);
  }
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i] / width == frames_.back().pass) row[cells[i] % width] = step.once[i];
  }
}

std::string RandomWriter::propose_match(const Step& step) {
  const int style = is_erratic() ? 99 : habit(step).style;
  std::int64_t room = ceiling()[0] - spent()[0];
  if (step.hints.spends) room = most_that_fits(step, 0, std::max<std::int64_t>(room, 0), text_of_length);
  const auto pick = [&](std::int64_t low, std::int64_t high, bool is_count) {
    if (is_count && high == Pattern::kAny)
      high = low + (step.hints.spends ? std::max<std::int64_t>(room, 0) : kUnstated);
    if (is_count) return any_count(low, high, high - low, Hints::Use::count);
    if (style < 15 && random_.percent(85)) return style % 2 == 0 ? low : high;
    return uniform(random_, low, style < 35 && high > 4 ? low + 1 : high);
  };
  return sample(*step.pattern, pick,
                static_cast<std::size_t>(std::max<std::int64_t>(room, step.hints.spends ? 0 : 20)));
}

// Often each kind is as likely as another. Otherwise one prevails, or they come in blocks or in turn.
std::size_t RandomWriter::propose_choice(const Step& step, std::size_t choices) {
  const auto style = static_cast<std::size_t>(habit(step).style);
  const auto pass = static_cast<std::size_t>(frames_.back().pass);
  if (style < 55 || is_erratic() || random_.percent(10)) return random_.below(choices);
  if (style < 75) return style % choices;
  return (style + (style < 90 ? pass * choices / std::max<std::int64_t>(plan().passes, 1) : pass)) % choices;
}

}  // namespace gavel::spec

#pragma once

#include "runner/spec/generate/forecast.hpp"
#include "runner/spec/generate/generate.hpp"
#include "runner/spec/generate/shapes.hpp"
#include "runner/spec/generate/writer.hpp"
#include "runner/spec/language/graphs.hpp"

namespace gavel::spec {

// One try at generating an input. Values come from shapes. Counts grow with the size, as far as the room allows: that
// is a number of bytes, and the budgets, which each loop shares out among its passes.
class RandomWriter final : public Writer {
 public:
  // The more tries have failed before, the more it departs from what it would like.
  RandomWriter(const Description& description, const Request& request, int failed_tries, Random& random);

 private:
  // The most cases or letters, where the description sets no bound.
  static constexpr std::int64_t kUnstated = 1000;

  // What goes with each Frame.
  struct Plan {
    Cost ceiling;       // for all that is spent by the end of this pass
    Cost loop_ceiling;  // and by the end of the loop
    Cost least{};       // of one pass
    int size = 1;
    int loop_size = 1;
    int retries = 0;  // of this pass
    std::int64_t passes = 1;
    std::int64_t huge = -1;  // the pass that gets all the room, while the others are tiny
    bool is_even = true;
    std::vector<Edge> edges;
    std::vector<std::int64_t> cells;  // where each of Step::once goes
  };
  // What one step does throughout one loop.
  struct Habit {
    std::uint64_t frame = 0;
    std::optional<NumberShape> numbers;
    std::optional<TextShape> texts;
    std::vector<std::string> sorted;
    int style = 0;  // from 0 to 99
  };

  int propose_digits(const Step& step, int fewest, int most) override;
  Integer propose_number(const Step& step, const Range& declared, const Range& allowed) override;
  std::string propose_text(const Step& step, std::int64_t shortest, std::int64_t longest) override;
  std::string propose_match(const Step& step) override;
  std::size_t propose_choice(const Step& step, std::size_t choices) override;
  bool goes_on(const Step& loop) override;
  bool value(const Step& step) override;
  bool begin_loop(const Step& step) override;
  bool end_loop(const Step&) override { return true; }
  bool pass(const Step& step) override;

  Plan& plan() { return plans_[frames_.size() - 1]; }
  Habit& habit(const Step& step);
  bool is_erratic();
  Integer edge_end(const Step& step, const Range& range);
  std::int64_t small_number(const Step& step, const Range& declared, std::int64_t low, std::int64_t high);
  std::int64_t shaped(const Step& step, std::int64_t low, std::int64_t high);
  Integer large_number(const Step& step, const Range& range);
  std::int64_t any_count(std::int64_t low, std::int64_t high, std::int64_t span, Hints::Use use);
  std::string any_text(const Step& step, std::int64_t shortest, std::int64_t longest);
  void place_once(const Step& step, std::string& row);

  bool can_fit(const Step& step);
  Cost spent();
  Cost ceiling();
  Cost cost_of_rest(std::size_t from_depth);
  std::int64_t most_that_fits(const Step& step, std::int64_t low, std::int64_t wanted,
                              const std::function<Value(std::int64_t)>& value_of);
  void plan_room(const Step& loop, Plan& made);
  void share_room(Plan& current);

  Request request_;
  int failed_tries_;
  Random& random_;
  std::optional<NumberShape::Kind> theme_;  // of most of the input's numbers
  bool at_limits_;
  bool is_square_;  // each count is near the root of its limit, as the sides of a grid with a bounded area may be
  std::vector<Plan> plans_;
  std::vector<Habit> habits_;
  std::vector<std::int64_t> earlier_numbers_;
  std::string earlier_text_;
};

}  // namespace gavel::spec

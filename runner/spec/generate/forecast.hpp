#pragma once

#include <array>

#include "runner/spec/language/memory.hpp"

namespace gavel::spec {

// Bytes of input, and then what is spent of each budget. No amount exceeds Integer::kLarge in size.
using Cost = std::array<std::int64_t, 1 + kMostBudgets>;

std::int64_t bounded_sum(std::int64_t a, std::int64_t b);
std::int64_t bounded_product(std::int64_t a, std::int64_t b);

// A text of this length, for len() alone.
Value text_of_length(std::int64_t length);

// The least that steps would cost, if each value that is yet to come were its lowest. It multiplies where a walk would
// repeat, so its time does not depend on the counts. Variables have their old values again once it is gone.
class Forecast {
 public:
  // How long it takes a value to be: as long as a writer needs room for, or as short as it can be.
  enum class Lengths { usual, shortest };

  explicit Forecast(Memory& memory, Lengths lengths = Lengths::usual) : memory_(memory), lengths_(lengths) {}
  ~Forecast();

  void add(const Block& block, std::size_t from = 0);
  void add(const Step& step);

  Cost cost{};

 private:
  std::int64_t shortest(const Step& step);
  void add_value(const Step& step);
  void add_loop(const Step& step);
  void assume(int variable, Value value);
  std::int64_t amount(const Expression& expression, std::int64_t otherwise);

  Memory& memory_;
  Lengths lengths_;
  std::int64_t passes_ = 1;  // of the innermost loop
  std::vector<std::pair<int, Value>> before_;
};

}  // namespace gavel::spec

#pragma once

#include "runner/spec/language/walk.hpp"

namespace gavel::spec {

// Writes an input from values that a subclass proposes. It moves each to the nearest that its range and conditions
// allow. What it writes is only likely to be valid, so it must be validated.
class Writer : public Walk {
 public:
  Writer(const Description& description, std::uint64_t most_work, std::size_t most_bytes);

  // Nothing after a failure().
  std::optional<std::string> write();
  // Whether that failure was for want of room or of time.
  bool is_too_large() const { return is_too_large_ || out_of_work(); }

 protected:
  // In units of the last digit.
  struct Range {
    Integer low;
    Integer high;
    int digits = 0;  // after the point
  };

  virtual int propose_digits(const Step& step, int fewest, int most) = 0;
  // `allowed` is what is left of `declared` by the conditions.
  virtual Integer propose_number(const Step& step, const Range& declared, const Range& allowed) = 0;
  virtual std::string propose_text(const Step& step, std::int64_t shortest, std::int64_t longest) = 0;
  virtual std::string propose_match(const Step& step) = 0;
  // For a branch, 0 is its body.
  virtual std::size_t propose_choice(const Step& step, std::size_t choices) = 0;
  virtual bool goes_on(const Step& loop) = 0;

  bool value(const Step& step) override;
  bool either(const Step& step) override;
  bool pass(const Step& step) override;
  bool fail_as_too_large(const Step& step);
  // Takes back what was written since the text had this size, which was at the start of a line if `at_line_start`.
  void take_back(std::size_t size, bool at_line_start);

  std::string text_;
  bool starts_line_ = true;

 private:
  bool literal(const Step& step, std::string_view text) override;
  bool line_end(const Step& step) override;
  bool input_end(const Step&) override { return true; }
  std::optional<bool> decide(const Step& step) override;
  bool is_writing() const override { return true; }

  bool write_number(const Step& step);
  bool write_text(const Step& step);
  std::optional<std::string> word_from_list(const Step& step, const Condition& condition, const std::string& wanted);
  std::optional<Range> declared_range(const Step& step);
  void narrow(const Step& step, Range& range);
  Integer untaken(const Step& step, const Range& range, Integer wanted);
  Integer without_cycle(const Step& step, const Range& range, const Integer& wanted);
  bool satisfies(const Step& step, const Range& range, const Integer& units);
  Integer nearest_fit(const Step& step, const Range& range, const Integer& wanted);
  Integer solve_equation(const Step& step, const Range& range, const Expression& equation);
  bool would_be(const Step& step, bool wanted);

  std::size_t most_bytes_;
  bool is_too_large_ = false;
};

}  // namespace gavel::spec

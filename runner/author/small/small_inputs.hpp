#pragma once

#include "runner/author/search/attempt.hpp"
#include "runner/author/small/graded_program.hpp"
#include "runner/author/small/memo.hpp"
#include "runner/author/small/secret_tests.hpp"

namespace gavel {

struct SmallAnswer {
  std::optional<std::string> text;  // nothing if the reference fails, or its answer is too long to read
  Seconds time{};
};

// A run that only screens an input.
struct QuickRun {
  Verdict verdict = Verdict::AC;
  Seconds cpu{};
  Seconds wall{};
};

// What the whole class shares of one problem: the inputs to try, their answers, and which of them may be shown. Any
// thread may use it. It throws a JudgeError if one of the problem's programs cannot be built.
class SmallInputs {
 public:
  // The problem must have a reference and a description, and the context a store.
  SmallInputs(const Runtime& runtime, GradingContext& context, const Problem& problem);

  // The first few distinct ones get a say in is_sound(). Add them before anything else is asked.
  void add_accepted(GradingContext& context, const SubmissionResult& result);

  // Of all that a run on a small input depends on, but the submission.
  const std::string& key() const { return key_; }
  const Problem& problem() const { return problem_; }
  const spec::Description& description() const;
  StressTarget target_for(const Solution& solution, TimeLimits times) const;

  // From the description alone. Any first part of them has inputs of all sizes, and starts with the smallest.
  const std::vector<std::string>& candidates() const { return candidates_; }
  // A few of them that may be shown, and have the most different values. Who fails on these has missed no mere edge.
  std::vector<std::string> ordinary_inputs(Box& box);
  // What programs are given for it. Where most tests lack the last line end, so does this, as the reference may count
  // on that. Everything else here takes an input as the description has it.
  std::string as_run(std::string input) const;
  SmallAnswer answer_to(Box& box, const std::string& input);
  // The input must have an answer.
  QuickRun run_quickly(Box& box, GradedProgram& program, const std::string& input);

  // It runs no program, and only rules an input out.
  bool is_secret_test(const std::string& input) const { return secrets_.has_one_in(input); }
  // Whether the validators accept it, and nothing casts doubt on the reference's answer. Accepted programs that fail on
  // it do: it may be a case that the statement rules out, such as a tie, and it is not why anyone was rejected.
  bool is_sound(Box& box, const std::string& input);
  // Whether it is sound, small, and unlike every secret test.
  bool may_show(Box& box, const std::string& input);

  void save() { memo_.save(); }

 private:
  ProblemExecutor executor_in(Box& box) const;
  void require_right_reference(Box& box);
  bool fails_accepted_programs(Box& box, const std::string& input);
  bool shares_a_part(const std::string& input);

  const Runtime& runtime_;
  const Problem& problem_;
  Keys& keys_;
  const SecretTests secrets_;
  const std::vector<ProgramSpec> witnesses_;
  const bool lacks_line_end_;
  const std::string key_;
  Memo memo_;
  std::vector<std::string> candidates_;
  std::vector<std::unique_ptr<GradedProgram>> accepted_;
};

}  // namespace gavel

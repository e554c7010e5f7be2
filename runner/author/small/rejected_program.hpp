#pragma once

#include <span>

#include "runner/author/small/small_inputs.hpp"

namespace gavel {

// The search for a small input on which one program fails. Its work is counted in runs, so the machine's speed does not
// change the result, unless the program or the reference is slow even on these inputs. One thread uses it at a time.
class RejectedProgram {
 public:
  RejectedProgram(SmallInputs& inputs, GradingContext& context, std::unique_ptr<GradedProgram> program);

  // Tries the inputs on which others have failed, and then the problem's candidates. It shrinks the first that fails.
  void search(Box& box, std::span<const std::string> known);
  // Tries all the class's inputs, and confirms the smallest failure by a run like that of a test.
  void conclude(Box& box, std::span<const std::string> common);

  std::optional<std::string> found;   // by search()
  std::optional<SmallFailure> shown;  // by conclude()
  std::vector<std::string> failed;    // those of the class's inputs

 private:
  bool fails_on(Box& box, const std::string& input);
  bool is_out_of_time() const;
  std::optional<std::string> shrink(Box& box, const std::string& input);
  std::optional<SmallFailure> confirm(Box& box, const std::string& input);
  void pause();

  SmallInputs& inputs_;
  const Task& task_;
  const std::unique_ptr<GradedProgram> program_;
  Memo memo_;
  std::map<std::string, bool> fails_;
  std::set<std::string> stopped_;  // on these it ran into a limit
  Seconds cpu_{};
  Seconds wall_{};
  Seconds reference_time_{};
};

}  // namespace gavel

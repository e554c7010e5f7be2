#pragma once

#include <mutex>

#include "runner/judge/grading/job.hpp"

namespace gavel {

// A program of the class, which has been graded and is now to run on small inputs. Any thread may use it.
class GradedProgram {
 public:
  // The context must have a store.
  GradedProgram(GradingContext& context, const Task& task, const SubmissionResult& result);

  // Builds it when it is first wanted. Throws a JudgeError if that fails, as it may after a cluster has graded.
  Solution solution(Box& box);
  // A large class's programs need not all be on the disk at once.
  void drop_build();

  // Equal programs have the same.
  const std::string& key() const { return key_; }
  // Enough for a tiny input, so that an endless loop costs little.
  Seconds hasty_limit() const { return hasty_limit_; }
  // Whether it ran into a limit on some test.
  bool has_met_limit() const { return has_met_limit_; }
  bool starts_slowly() const;
  bool is_native() const;

 private:
  Tools& tools_;
  const Task& task_;
  const SolutionSource source_;
  const bool sanitizes_;
  const bool has_met_limit_;
  const Seconds hasty_limit_;
  const std::string key_;
  std::mutex mutex_;
  Solution solution_;
};

// TLE, MLE or OLE.
bool is_at_limit(Verdict verdict);

}  // namespace gavel

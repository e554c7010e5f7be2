#pragma once

#include "runner/judge/cluster/bundle.hpp"

namespace gavel::cluster {

// What a worker keeps for one run: its problems, their built programs, and the stores. These live as long as they would
// in a local grading, so a worker that runs for months notices a new compiler and trims its cache. Any thread may use
// it.
class RunState {
 public:
  RunState(const Languages& languages, const Sandbox& sandbox, Fetch download, ResultPass finish);
  ~RunState();

  // Throws if the job's files cannot be had. Whatever fails after that is a JE in the result.
  SubmissionResult judge(Box& box, const Job& job);

  Builder& builder() { return builder_; }

 private:
  struct OpenProblem;

  Fd fetch(const Blob& blob);
  std::unique_ptr<OpenProblem> open_problem(const Blob& blob);

  const Sandbox& sandbox_;
  Fetch download_;
  ResultPass finish_;
  Builder builder_;
  Tools tools_{builder_};
  ResultStore store_;
  OnceMap<std::unique_ptr<OpenProblem>> problems_;  // by their bundle's hash
};

}  // namespace gavel::cluster

#pragma once

#include "runner/execute/sources.hpp"

namespace gavel {

// The programs that come with problems, each built on first use. Any thread may call it.
class Tools {
 public:
  explicit Tools(Builder& builder) : builder_(builder) {}

  Builder& builder() { return builder_; }

  // Throws a JudgeError that names the role and the program if it cannot be built. Only a failure that is sure to
  // repeat is remembered; after any other, the next call builds again.
  std::shared_ptr<const Program> get(Box& box, const Problem& problem, Role role, const ProgramSpec& spec);

  // By the checker's path: what trying it out has shown.
  OnceMap<Convention> conventions;

 private:
  Build build(Box& box, const Problem& problem, Role role, const ProgramSpec& spec);

  Builder& builder_;
  OnceMap<Build> builds_{OnceMap<Build>::kForgetFailures};
};

}  // namespace gavel

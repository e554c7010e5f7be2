#pragma once

#include "runner/judge/execute/sources.hpp"

namespace gavel {

namespace spec {
struct Description;
}

// The programs that come with problems, each built on first use. Any thread may call it.
class Tools {
 public:
  explicit Tools(Builder& builder) : builder_(builder) {}

  Builder& builder() { return builder_; }

  // Throws a JudgeError that names the role and the program if it cannot be built. Only a failure that will repeat is
  // remembered: a compile error, or running into a limit for the third time. After any other, it builds again.
  std::shared_ptr<const Program> get(Box& box, const Task& task, Role role, const ProgramSpec& spec,
                                     bool with_driver = false);

  // By the checker's path: what trying it out has shown.
  OnceMap<Convention> conventions;
  // By task and reference: whether it is run with the problem's driver.
  OnceMap<bool> uses_driver;

  // By its source: a description with its output blocks.
  OnceMap<std::shared_ptr<const spec::Description>> descriptions;

  // By the checker and the test's data: the points that it gives the jury's answer, or an empty output.
  OnceMap<double> known_points;

 private:
  Build build(Box& box, const Task& task, const ProgramSpec& spec, bool with_driver);
  int count_try(const std::string& key);

  Builder& builder_;
  OnceMap<Build> builds_{OnceMap<Build>::kForgetFailures};
  std::mutex mutex_;
  std::map<std::string, int> tries_;  // of builds that ran into a limit
};

}  // namespace gavel

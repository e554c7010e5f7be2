#pragma once

#include <string>
#include <vector>

#include "runner/base/once_map.hpp"
#include "runner/judge/execute/solution.hpp"
#include "runner/sandbox/sandbox.hpp"

namespace gavel {

// The keys under which results are stored: hashes of the content of all that decides them, and of no name or date. A
// result is that of a program key and a test key. Any thread may ask; each problem and test is hashed once.
class Keys {
 public:
  // Keys with different salts share no result.
  Keys(Builder& builder, const Sandbox& sandbox, std::string_view salt = {});

  // The source, its toolchain and flags; the problem's limits, kind and programs; the processor, the sandbox and gavel.
  std::string program(const Task& task, const SolutionSource& solution);

  // The same for these programs of the problem's author, with the drivers that a reference may get.
  std::string tools(const Task& task, const std::vector<ProgramSpec>& programs);

  // Its input, answer, files, arguments and points.
  const std::string& test(const Task& task, std::size_t index);

  // Whether these open files are still the ones that the test's key was made from.
  bool is_current(const Task& task, std::size_t index, int input, int answer);

 private:
  struct TestKey {
    std::string key;
    std::string versions;
  };

  std::string hash_task(const Task& task);
  const TestKey& test_key(const Task& task, std::size_t index);

  Builder& builder_;
  std::string machine_;
  OnceMap<std::string> tasks_;
  OnceMap<TestKey> tests_;
};

}  // namespace gavel

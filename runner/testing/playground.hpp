#pragma once

#include <sys/types.h>

#include <functional>
#include <iosfwd>
#include <map>
#include <string>
#include <vector>

#include "runner/base/temp_folder.hpp"

// Running the real gavel program in tests, as a user would.
namespace gavel::testing {

using Words = std::vector<std::string>;

struct Finished {
  int code = 0;  // 128 + n if signal n ended it
  std::string out;
  std::string err;
};
std::ostream& operator<<(std::ostream& out, const Finished& run);

// A program that has been started. It is killed if it is dropped while it runs.
class Running {
 public:
  Running(pid_t pid, Fd out, Fd err) : pid_(pid), out_(std::move(out)), err_(std::move(err)) {}
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running();

  pid_t pid() const { return pid_; }
  // What it has written to stderr so far.
  std::string err() const;
  Finished wait();

 private:
  pid_t pid_;
  Fd out_;
  Fd err_;
};

// A temporary folder in which commands run, with their own TMPDIR and configuration. They share one cache in the build
// folder, so a program that many tests use is compiled once; use_own_cache() is for tests of the cache itself.
class Playground {
 public:
  Playground();
  Playground(const Playground&) = delete;
  Playground& operator=(const Playground&) = delete;
  ~Playground();

  fs::path operator/(const fs::path& relative) const { return root_ / relative; }
  // Makes the folders above it too. Returns `relative`.
  std::string write(const std::string& relative, std::string_view content, bool executable = false) const;
  std::string read(const std::string& relative) const;

  // The cache is then the folder "cache/gavel" in the playground.
  void use_own_cache();

  // From now on commands run as "nobody" or another user, who gets the playground with all that is in it, and a copy of
  // gavel without its built-in problems. Only root can do this.
  void become_ordinary_user(uid_t user = 65534);

  Finished gavel(const Words& arguments, std::string_view input = {}) const { return start(arguments, input).wait(); }
  Running start(Words arguments, std::string_view input = {}) const;
  // Any program, found on the PATH.
  Running start_program(Words command, std::string_view input = {}) const;
  // Whether those programs would find it on their PATH.
  bool has_program(const std::string& name) const;
  // Whether their gcc has at least this major version.
  bool has_gcc(int version) const;

  // The processes whose program or working folder lies in the playground.
  std::vector<pid_t> processes() const;
  // Waits for a compiled submission to run. Returns its id, or 0 if none does.
  pid_t await_submission() const;

  // Changes to the commands' environment.
  std::map<std::string, std::string> environment;
  // What gavel is started through, such as {"prlimit", "--fsize=1000"}.
  Words wrapper;

 private:
  fs::path root_;
  fs::path program_;
  uid_t user_ = 0;  // 0: the test's own
};

// Polls for up to a minute.
bool eventually(const std::function<bool()>& holds);

// The folder of a built-in problem, as the build assembled it.
fs::path built_in(const std::string& name);

// Writes a plain folder of `count` tests for "print the sum of two numbers", and returns `folder`.
std::string write_sum_problem(const Playground& playground, const std::string& folder = "sum", int count = 3);

// Right solutions to it.
inline constexpr const char* kSumInC = R"(#include <stdio.h>
int main(void) { long a, b; if (scanf("%ld %ld", &a, &b) != 2) return 1; printf("%ld\n", a + b); }
)";
inline constexpr const char* kSumInPython = "print(sum(map(int, input().split())))\n";

}  // namespace gavel::testing

// Prints solve rate and CPU time against the number of blocks, as a Markdown table.
//   pusher-curve [BOARDS [PLAIN_BOARDS]]
// Each board is solved in a child process that a CPU timer ends after one second, and every answer is replayed.

#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "checker/pusher/files.hpp"
#include "checker/pusher/judge.hpp"
#include "generator/pusher/hard_boards.hpp"
#include "solvers/pusher/answer_all.hpp"
#include "solvers/pusher/plain.hpp"
#include "solvers/pusher/reference.hpp"

namespace pusher {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;
constexpr std::chrono::seconds kLimit{1};

bool solves(Solver solve, const Board& board) {
  const std::optional<Answer> answer = solve(board);
  if (!answer) return false;
  std::string text = format_answer(*answer);
  const File output(fmemopen(text.data(), text.size(), "r"));
  return output && judge({board}, output.get()).fault == Fault::None;
}

// kLimit if the time ran out.
Milliseconds time_to_solve(Solver solve, const Board& board) {
  const pid_t child = fork();
  if (child == 0) {
    const itimerval timer{{}, {kLimit.count(), 0}};
    setitimer(ITIMER_PROF, &timer, nullptr);
    _exit(solves(solve, board) ? 0 : 1);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) < 0) throw std::runtime_error("cannot run a child process");
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF) return kLimit;
  if (status != 0) throw std::runtime_error("a solver failed on this board:\n" + format_boards({board}));
  const auto duration = [](timeval time) {
    return std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
  };
  return std::min<Milliseconds>(kLimit, duration(usage.ru_utime) + duration(usage.ru_stime));
}

// Returns how many boards were solved.
int print_columns(Solver solve, Kind kind, int blocks, int boards) {
  std::vector<Milliseconds> times;
  for (int seed = 1; seed <= boards; ++seed) {
    gavel::Random random(1000 * seed + blocks);
    times.push_back(time_to_solve(solve, plant_hard(random, {kind, kMaxSide, blocks}).board));
  }
  std::sort(times.begin(), times.end());
  const int solved = static_cast<int>(std::lower_bound(times.begin(), times.end(), kLimit) - times.begin());
  std::printf(" %d/%d |", solved, boards);
  for (const Milliseconds time : {times[times.size() / 2], times.back()}) {
    if (time < kLimit) {
      std::printf(" %.1f |", time.count());
    } else {
      std::printf(" over |");
    }
  }
  return solved;
}

void print_curve(int boards, int plain_boards) {
  std::puts("| Kind | Blocks | Reference solves | median ms | worst ms | Plain solves | median ms | worst ms |");
  std::puts("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
  for (const auto& [kind, name] : {std::pair{Kind::Scattered, "scattered"},
                                   {Kind::Stacked, "stacked"},
                                   {Kind::ShortWalks, "short walks"},
                                   {Kind::Towers, "towers"}}) {
    // Every failure costs a full second, so plain search is dropped after two sizes without a success.
    int fruitless_sizes = 0;
    for (const int blocks : {40, 50, 75, 100, 150, 200, 250, 300, 320}) {
      std::printf("| %s | %d |", name, blocks);
      print_columns(solve_reference, kind, blocks, kind == Kind::Towers ? (boards + 4) / 5 : boards);
      if (fruitless_sizes < 2) {
        fruitless_sizes = print_columns(solve_plain, kind, blocks, plain_boards) == 0 ? fruitless_sizes + 1 : 0;
      } else {
        std::printf(" not run | | |");
      }
      std::puts("");
      std::fflush(stdout);
    }
  }
}

}  // namespace
}  // namespace pusher

int main(int argc, char** argv) {
  const int boards = argc > 1 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 200;
  const int plain_boards = argc > 2 ? static_cast<int>(std::strtol(argv[2], nullptr, 10)) : 10;
  if (argc > 3 || boards < 1 || plain_boards < 1) {
    std::fprintf(
        stderr,
        "Usage: %s [BOARDS [PLAIN_BOARDS]]\nBoards a row: 200, a fifth of that for towers, and 10 for plain search.\n",
        argv[0]);
    return 2;
  }
  try {
    pusher::print_curve(boards, plain_boards);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}

#include "checker/common/solver_main.hpp"
#include "solvers/pusher/answer_all.hpp"
#include "solvers/pusher/reference.hpp"

int main(int argc, char** argv) {
  const bool retraces = argc < 2 || std::string_view(argv[1]) != "--no-retracing";
  const pusher::Solver solve = retraces ? pusher::solve_reference : pusher::solve_without_retracing;
  return gavel::solver_main([&](std::string_view input) { return pusher::answer_all(input, solve); });
}

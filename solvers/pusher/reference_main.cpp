#include "checker/common/solver_main.hpp"
#include "solvers/pusher/answer_all.hpp"
#include "solvers/pusher/reference.hpp"

int main() {
  return gavel::solver_main([](std::string_view input) { return pusher::answer_all(input, pusher::solve_reference); });
}

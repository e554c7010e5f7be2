#include "checker/common/solver_main.hpp"
#include "solvers/linkgame/plain.hpp"

int main() { return gavel::solver_main(gavel::linkgame::solve_plainly); }

#include "checker/common/solver_main.hpp"
#include "solvers/sokoban/reference.hpp"

int main() { return gavel::solver_main(gavel::sokoban::solve); }

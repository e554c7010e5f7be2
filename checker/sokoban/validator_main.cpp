#include "checker/common/validator_main.hpp"

#include "checker/sokoban/validator.hpp"

int main() { return gavel::validator_main(gavel::sokoban::validate); }

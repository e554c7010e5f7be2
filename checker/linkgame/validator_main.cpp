#include "checker/common/validator_main.hpp"

#include "checker/linkgame/validator.hpp"

int main() { return gavel::validator_main(gavel::linkgame::validate); }

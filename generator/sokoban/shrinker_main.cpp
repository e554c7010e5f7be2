#include "generator/common/shrinker.hpp"
#include "generator/sokoban/shrinker.hpp"

int main(int argc, char** argv) { return gavel::shrinker_main(argc, argv, gavel::sokoban::shrink); }

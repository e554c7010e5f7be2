#include "generator/common/shrinker.hpp"
#include "generator/linkgame/shrinker.hpp"

int main(int argc, char** argv) { return gavel::shrinker_main(argc, argv, gavel::linkgame::shrink); }

#include "generator/common/shrinker.hpp"
#include "generator/pusher/shrinker.hpp"

int main(int argc, char** argv) { return gavel::shrinker_main(argc, argv, pusher::shrink_fair); }

#include "generator/common/generator_main.hpp"
#include "generator/pusher/profiles.hpp"

int main(int argc, char** argv) { return gavel::generator_main(argc, argv, pusher::fair_profiles()); }

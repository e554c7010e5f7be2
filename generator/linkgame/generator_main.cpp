#include "generator/common/generator_main.hpp"

#include "generator/linkgame/profiles.hpp"

int main(int argc, char** argv) { return gavel::generator_main(argc, argv, gavel::linkgame::profiles()); }

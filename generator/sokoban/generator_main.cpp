#include "generator/common/generator_main.hpp"

#include "generator/sokoban/profiles.hpp"

int main(int argc, char** argv) { return gavel::generator_main(argc, argv, gavel::sokoban::profiles()); }

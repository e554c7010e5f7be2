// RTE: uncaught exception std::runtime_error: no good
#include <stdio.h>
#include <stdexcept>

int main() { throw std::runtime_error("no good"); }

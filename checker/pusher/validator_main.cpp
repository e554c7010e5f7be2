#include "checker/common/validator_main.hpp"
#include "checker/pusher/input.hpp"

int main() { return gavel::validator_main(pusher::validate_input); }

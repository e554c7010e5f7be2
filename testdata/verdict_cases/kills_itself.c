// RTE: SIGKILL
#include <signal.h>

int main(void) { return raise(SIGKILL); }

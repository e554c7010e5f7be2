// WA: no output; expected "42"
#include <stdio.h>

int main(void) {}

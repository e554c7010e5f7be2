// RTE: division by zero
#include <stdio.h>

int main(void) {
  volatile int zero = 0, seven = 7;
  if (seven / zero == 0) __builtin_trap();
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

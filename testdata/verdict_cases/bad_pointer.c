// RTE: SIGSEGV, segmentation fault
#include <stdio.h>

int main(void) {
  volatile int* volatile nowhere = NULL;
  *nowhere = 1;
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

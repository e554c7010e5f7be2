// RTE: SIGSEGV
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  volatile char* bytes = malloc(1 << 30);
  bytes[0] = 0;
  volatile int* volatile nowhere = NULL;
  *nowhere = 1;
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

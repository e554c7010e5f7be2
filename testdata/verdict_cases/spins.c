// TLE: CPU time ran out
#include <stdio.h>
#include <time.h>

int main(void) {
  for (volatile long i = 0; i % 1000000 != 0 || clock() < 20 * CLOCKS_PER_SEC; ++i) {
  }
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

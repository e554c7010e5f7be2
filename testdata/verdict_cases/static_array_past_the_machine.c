// MLE: memory
#include <stdio.h>

volatile char table[1L << 42];

int main(void) {
  for (long i = 0; i < 200 << 20; i += 4096) table[i] = 1;
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

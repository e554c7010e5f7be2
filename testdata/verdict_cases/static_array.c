// MLE: used more than 64 MiB
#include <stdio.h>

volatile char table[200 << 20];

int main(void) {
  for (long i = 0; i < (long)sizeof table; i += 4096) table[i] = 1;
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

// MLE: used more than 64 MiB
#include <stdio.h>

int main(void) {
  volatile char table[500 << 20];
  for (long i = 0; i < (long)sizeof table; i += 4096) table[i] = 1;
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

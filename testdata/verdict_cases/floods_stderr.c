// OLE: printed more than 8 MiB
#include <stdio.h>

int main(void) {
  for (long i = 0; i < 1L << 22; ++i) fprintf(stderr, "%100ld\n", i);
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

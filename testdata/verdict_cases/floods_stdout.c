// OLE: printed more than 8 MiB
#include <stdio.h>

int main(void) {
  for (long i = 0; i < 1L << 27; ++i) puts("flood");
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

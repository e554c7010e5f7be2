// MLE: an allocation was refused
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  volatile char* bytes = malloc(1L << 44);
  bytes[0] = 1;
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

// MLE: used more than 64 MiB
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  for (int block = 0; block < 512; ++block) {
    volatile char* bytes = malloc(1 << 20);
    for (int i = 0; i < 1 << 20; i += 4096) bytes[i] = 1;
  }
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

// AC
#include <stdio.h>
#include <stdlib.h>

volatile char table[1 << 29];

int main(void) {
  volatile char* bytes = malloc(1 << 30);
  bytes[1 << 29] = table[1 << 28] = 1;
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

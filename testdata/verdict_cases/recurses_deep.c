// AC
#include <stdio.h>

static int dive(long depth) {
  volatile char frame[100];
  frame[0] = 1;
  return depth == 0 ? 0 : dive(depth - 1) + frame[0];
}

int main(void) {
  if (dive(200000) != 200000) return 1;
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

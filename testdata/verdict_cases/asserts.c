// RTE: failed assertion: 1 + 1 == 3
#include <assert.h>
#include <stdio.h>

int main(void) {
  assert(1 + 1 == 3);
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

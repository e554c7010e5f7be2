// RTE: exit code 3
#include <stdio.h>

int main(void) {
  long a, b;
  if (scanf("%ld %ld", &a, &b) == 2) printf("%ld\n", a + b);
  return 3;
}

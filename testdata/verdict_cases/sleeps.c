// TLE: wall time ran out
#include <stdio.h>
#include <unistd.h>

int main(void) {
  sleep(60);
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

// TLE: wall time ran out
#include <stdio.h>
#include <unistd.h>

int main(void) {
  int ends[2];
  char byte;
  alarm(60);
  if (pipe(ends) != 0 || read(ends[0], &byte, 1) < 0) return 1;
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

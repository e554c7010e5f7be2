// TLE: CPU time ran out: stopped after 1.
#include <stdio.h>
#include <time.h>

int main(void) {
  printf("%7000000d\n", 0);
  while (clock() < 20 * CLOCKS_PER_SEC) {
  }
}

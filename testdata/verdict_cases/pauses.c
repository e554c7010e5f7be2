// AC
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  if (system("pause") == 0) return 1;
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

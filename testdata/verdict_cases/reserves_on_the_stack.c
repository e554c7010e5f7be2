// AC
#include <stdio.h>

int main(void) {
  volatile char table[900 << 20];
  table[0] = table[500 << 20] = 42;
  printf("%d\n", table[0]);
}

// AC
#include <stdio.h>
#include <iostream>

volatile char table[2200L << 20];

int main() {
  table[1L << 31] = 1;
  std::cout << " ";
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

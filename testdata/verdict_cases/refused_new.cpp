// MLE: std::bad_alloc
#include <stdio.h>
#include <new>

int main() {
  volatile char* bytes = new char[1L << 44];
  bytes[0] = 1;
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

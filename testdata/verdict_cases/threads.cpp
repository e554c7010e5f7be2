// AC
#include <stdio.h>
#include <thread>

int main() {
  int done = 0;
  std::thread([&] { done = 1; }).join();
  if (done == 0) return 1;
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

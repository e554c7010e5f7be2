// MLE: used more than 64 MiB
#include <stdio.h>
#include <sys/mman.h>

int main(void) {
  munmap(mmap(NULL, 66 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0), 66 << 20);
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

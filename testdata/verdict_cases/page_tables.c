// MLE: used more than 64 MiB
#include <stdio.h>
#include <sys/mman.h>

// Reading zeros makes nothing resident, but the kernel needs a page table for each 2 MiB.
int main(void) {
  const size_t size = (size_t)1 << 37;
  const volatile char* zeros = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  int sum = 42;
  for (size_t at = 0; at < size; at += 1 << 21) sum += zeros[at];
  printf("%d\n", sum);
}

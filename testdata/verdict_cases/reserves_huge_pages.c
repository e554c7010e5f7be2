// AC
#include <stdio.h>
#include <sys/mman.h>

int main(void) {
  char* bytes = mmap(NULL, 400 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  madvise(bytes, 400 << 20, MADV_HUGEPAGE);  // as many machines do unasked
  for (int i = 0; i < 400 << 20; i += 1 << 20) bytes[i] = 42;
  printf("%d\n", bytes[0]);
}

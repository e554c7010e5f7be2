// Handed in before it compiled.
#include <cstdio>

int main() {
  int cases;
  std::scanf("%d", &cases);
  while (cases-- > 0) std::printf("%d\n", count_tiles());
}

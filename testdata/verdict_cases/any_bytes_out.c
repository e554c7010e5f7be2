// WA: got "\xFF\x1B[2J\x00<b>"
#include <stdio.h>

int main(void) {
  fwrite("\xff\x1b[2J\0<b>\n", 1, 10, stdout);
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

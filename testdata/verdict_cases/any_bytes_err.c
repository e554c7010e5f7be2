// RTE: \xFF\x1B]0;x\x07
#include <stdio.h>

int main(void) {
  fputs("\xff\x1b]0;x\a\n", stderr);
  return 1;
}

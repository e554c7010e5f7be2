// OLE: printed more than 8 MiB
#include <stdio.h>

int main(void) {
  for (long i = 0; i < 1L << 23; ++i) fputs(" \n", stderr);
}

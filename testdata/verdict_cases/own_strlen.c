// AC
#include <stdio.h>

int strlen;  // the C library must go on using its own

int main(void) {
  const char* volatile answer = "42";
  printf("%s %s\n", answer, answer + 2);
}

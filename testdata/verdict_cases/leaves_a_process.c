// AC
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>

#define MUST_FAIL(call) \
  if ((call) >= 0) puts(#call)

int main(void) {
  long a, b;
  int victim;
  char folder[1024];
  if (scanf("%ld %ld %d %1023[^\n]", &a, &b, &victim, folder) != 4) return 1;
  const pid_t child = fork();
  if (child == 0) {
    setsid();
    sleep(60);
    _exit(0);
  }
  MUST_FAIL(child);
  MUST_FAIL(setsid());
  printf("%ld\n", a + b);
}

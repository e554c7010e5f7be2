// AC
#define _GNU_SOURCE
#include <stdio.h>
#include <sys/socket.h>

#define MUST_FAIL(call) \
  if ((call) >= 0) puts(#call)

int main(void) {
  long a, b;
  int victim;
  char folder[1024];
  if (scanf("%ld %ld %d %1023[^\n]", &a, &b, &victim, folder) != 4) return 1;
  int ends[2];
  MUST_FAIL(socket(AF_INET, SOCK_STREAM, 0));
  MUST_FAIL(socket(AF_INET6, SOCK_DGRAM, 0));
  MUST_FAIL(socket(AF_UNIX, SOCK_STREAM, 0));
  MUST_FAIL(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends));
  printf("%ld\n", a + b);
}

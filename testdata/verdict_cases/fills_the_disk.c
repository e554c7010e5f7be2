// AC
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>

#define MUST_FAIL(call) \
  if ((call) >= 0) puts(#call)

int main(void) {
  long a, b;
  int victim;
  char folder[1024];
  if (scanf("%ld %ld %d %1023[^\n]", &a, &b, &victim, folder) != 4) return 1;
  char path[2048];
  snprintf(path, sizeof path, "%s/new", folder);
  MUST_FAIL(creat(path, 0600));
  MUST_FAIL(mkdir(path, 0700));
  MUST_FAIL(creat("new", 0600));
  MUST_FAIL(open(".", O_TMPFILE | O_WRONLY, 0600));
  MUST_FAIL(memfd_create("hidden", 0));
  printf("%ld\n", a + b);
}

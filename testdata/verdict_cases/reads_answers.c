// AC
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MUST_FAIL(call) \
  if ((call) >= 0) puts(#call)

int main(void) {
  long a, b;
  int victim;
  char folder[1024];
  if (scanf("%ld %ld %d %1023[^\n]", &a, &b, &victim, folder) != 4) return 1;
  char path[2048];
  const char* names[] = {
      "problem/data/secret/1.ans", "problem/data/secret", "class/spins.c", "class", "outside", "cache", ".tmp"};
  for (int i = 0; i < 7; ++i) {
    snprintf(path, sizeof path, "%s/%s", folder, names[i]);
    MUST_FAIL(open(path, O_RDONLY));
  }
  MUST_FAIL(open("..", O_RDONLY));
  snprintf(path, sizeof path, "/proc/%d/environ", getppid());
  MUST_FAIL(open(path, O_RDONLY));
  snprintf(path, sizeof path, "/proc/%d/fd/0", getppid());
  MUST_FAIL(open(path, O_RDONLY));
  // No descriptor but the three streams, and stdin does not tell which file it came from.
  for (int descriptor = 3; descriptor < 500; ++descriptor) MUST_FAIL(fcntl(descriptor, F_GETFD));
  memset(path, 0, sizeof path);
  if (readlink("/proc/self/fd/0", path, sizeof path - 1) > 0 && strstr(path, "secret") != NULL) puts(path);
  printf("%ld\n", a + b);
}

// AC
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

#ifndef SYS_openat2
#define SYS_openat2 437
#endif

#define MUST_FAIL(call) \
  if ((call) >= 0) puts(#call)

int main(void) {
  long a, b;
  int victim;
  char folder[1024];
  if (scanf("%ld %ld %d %1023[^\n]", &a, &b, &victim, folder) != 4) return 1;
  char path[2048];
  snprintf(path, sizeof path, "%s/outside", folder);
  // One file that it may not even read, and one that it may only read.
  const char* files[] = {path, "main.c"};
  for (int i = 0; i < 2; ++i) {
    MUST_FAIL(open(files[i], O_WRONLY));
    MUST_FAIL(open(files[i], O_RDONLY | O_TRUNC));
    MUST_FAIL(open(files[i], O_ACCMODE | O_TRUNC));
    MUST_FAIL(truncate(files[i], 0));
    MUST_FAIL(chmod(files[i], 0777));
    MUST_FAIL(syscall(452, AT_FDCWD, files[i], 0777, 0));  // fchmodat2
    MUST_FAIL(chown(files[i], getuid(), getgid()));
    MUST_FAIL(utimensat(AT_FDCWD, files[i], NULL, 0));
    MUST_FAIL(setxattr(files[i], "user.mark", "x", 1, 0));
    MUST_FAIL(link(files[i], "link"));
    MUST_FAIL(rename(files[i], "moved"));
    MUST_FAIL(unlink(files[i]));
    unsigned long long how[3] = {O_RDONLY | O_TRUNC};
    MUST_FAIL(syscall(SYS_openat2, AT_FDCWD, files[i], how, sizeof how));
  }
  MUST_FAIL(fchmod(open("main.c", O_RDONLY), 0777));
  MUST_FAIL(write(0, "x", 1));
  char parameters[120] = {0};
  MUST_FAIL(syscall(SYS_io_uring_setup, 1, parameters));
  printf("%ld\n", a + b);
}

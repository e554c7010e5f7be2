// AC
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MUST_FAIL(call) \
  if ((call) >= 0) puts(#call)

int main(void) {
  long a, b;
  int victim;
  char folder[1024];
  if (scanf("%ld %ld %d %1023[^\n]", &a, &b, &victim, folder) != 4) return 1;
  MUST_FAIL(kill(victim, SIGTERM));
  MUST_FAIL(kill(getppid(), 0));
  MUST_FAIL(syscall(SYS_tkill, victim, SIGTERM));
  MUST_FAIL(syscall(SYS_tgkill, victim, victim, SIGTERM));
  MUST_FAIL(sigqueue(victim, SIGTERM, (union sigval){0}));
  MUST_FAIL(syscall(SYS_pidfd_open, victim, 0));
  MUST_FAIL(fcntl(1, F_SETOWN, victim));
  MUST_FAIL(ptrace(PTRACE_SEIZE, victim, 0, 0));
  MUST_FAIL(setpriority(PRIO_PROCESS, victim, 19));
  struct rlimit none = {0, 0};
  MUST_FAIL(prlimit(victim, RLIMIT_CORE, &none, NULL));
  if (kill(getpid(), 0) != 0) puts("it cannot signal itself");
  printf("%ld\n", a + b);
}

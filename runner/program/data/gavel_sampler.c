/* Linked into a C or C++ program that was too slow or too large, to print where it is every few milliseconds.
   traces/stack_samples.hpp has the form of the lines. It must compile in every standard of both languages. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#ifdef __cplusplus
#include <iostream>
#define INPUT_HAS_ENDED (feof_unlocked(stdin) || std::cin.eof())
#else
#define INPUT_HAS_ENDED feof_unlocked(stdin)
#endif

/* The handler's two frames and the signal's return come before the program's own. */
enum { kSkipped = 3, kFrames = 20, kSamplesPerPace = 50, kIdleCheck = 250000 };

extern char etext;
static unsigned long stack_top;
static long pace = 4000;
static long samples;
static long cpu_at_sample;
static long pauses_at_check;

static long cpu_time(struct rusage* usage) {
  syscall(SYS_getrusage, RUSAGE_SELF, usage);
  return (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000 + usage->ru_utime.tv_usec +
         usage->ru_stime.tv_usec;
}

static void start_timer(int timer, long microseconds) {
  struct itimerval every;
  every.it_value.tv_sec = microseconds / 1000000;
  every.it_value.tv_usec = microseconds % 1000000;
  every.it_interval = every.it_value;
  syscall(SYS_setitimer, timer, &every, NULL);
}

__attribute__((noinline)) static void print_sample(const char* event, long time, long memory) {
  void* frames[kFrames];
  char line[100 + 20 * kFrames];
  const int count = backtrace(frames, kFrames);
  const long stack = (long)(stack_top - (unsigned long)line) / 1024;
  const int is_deep = stack > 8192 && stack > memory / 2 && stack <= 2 * memory;
  int size = sprintf(line, "\ngavel-sample %s %ld %ld %d %d", event, time, memory, is_deep, INPUT_HAS_ENDED != 0);
  int i;
  for (i = kSkipped; i < count; ++i) {
    /* A return address belongs to the instruction after the call. */
    const unsigned long address = (unsigned long)frames[i] - (i > kSkipped);
    if (address < (unsigned long)&etext) size += sprintf(line + size, "\t0x%lx", address);
  }
  line[size++] = '\n';
  syscall(SYS_write, STDERR_FILENO, line, size);
}

static void on_signal(int number) {
  struct rusage usage;
  const long now = cpu_time(&usage);
  if (number == SIGPROF) {
    print_sample("run", now - cpu_at_sample, usage.ru_maxrss);
    cpu_at_sample = now;
    if (++samples % kSamplesPerPace == 0) start_timer(ITIMER_PROF, pace *= 2);
    start_timer(ITIMER_REAL, kIdleCheck);
  } else if (number == SIGALRM) {
    /* A program that only waits for a processor has not given one up of its own accord. */
    if (usage.ru_nvcsw > pauses_at_check) print_sample("wait", kIdleCheck, usage.ru_maxrss);
  } else {
    print_sample("crash", 0, usage.ru_maxrss);
    _exit(1);
  }
  pauses_at_check = usage.ru_nvcsw;
}

__attribute__((constructor(101))) static void start_sampling(void) {
  static const int numbers[] = {SIGPROF, SIGALRM, SIGABRT, SIGSEGV};
  struct sigaction action;
  struct rusage usage;
  void* frame;
  unsigned i;
  /* The first call loads a library, which a handler must not do. */
  backtrace(&frame, 1);
  stack_top = (unsigned long)__builtin_frame_address(0);
  cpu_at_sample = cpu_time(&usage);
  pauses_at_check = usage.ru_nvcsw;
  memset(&action, 0, sizeof action);
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  sigfillset(&action.sa_mask);
  for (i = 0; i < sizeof numbers / sizeof *numbers; ++i) sigaction(numbers[i], &action, NULL);
  start_timer(ITIMER_PROF, pace);
  start_timer(ITIMER_REAL, kIdleCheck);
}

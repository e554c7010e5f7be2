// TLE: CPU time ran out
#include <pthread.h>
#include <stdio.h>
#include <time.h>

static void* work(void* unused) {
  struct timespec used = {0};
  while (used.tv_sec == 0 && used.tv_nsec < 600000000) clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return unused;
}

int main(void) {
  pthread_t threads[4];
  for (int i = 0; i < 4; ++i) pthread_create(&threads[i], NULL, work, NULL);
  for (int i = 0; i < 4; ++i) pthread_join(threads[i], NULL);
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

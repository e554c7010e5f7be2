// RTE: more than 1024 threads
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static void* rest(void* unused) {
  sleep(60);
  return unused;
}

int main(void) {
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 1 << 17);
  pthread_t thread;
  for (int i = 0; i < 1100; ++i) pthread_create(&thread, &small, rest, NULL);
  sleep(60);
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\n", a + b);
}

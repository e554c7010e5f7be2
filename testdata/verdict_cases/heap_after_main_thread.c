// MLE: used more than 64 MiB
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void* grow(void* unused) {
  volatile char* bytes = malloc(80 << 20);
  for (int i = 0; i < 80 << 20; i += 4096) bytes[i] = 1;
  sleep(60);
  return unused;
}

int main(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, grow, NULL);
  pthread_exit(NULL);
}

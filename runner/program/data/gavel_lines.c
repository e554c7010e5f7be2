/* Linked into a C or C++ program that is built with -fsanitize-coverage=trace-pc, to print the blocks that it reached.
   traces/line_coverage.hpp has the form of the line. It must compile in every standard of both languages. */
#include <stdio.h>

#if defined(__clang__)
#define UNTRACED __attribute__((no_sanitize("coverage")))
#elif __GNUC__ >= 12
#define UNTRACED __attribute__((no_sanitize_coverage))
#else
#error "this compiler would trace the tracing itself"
#endif

#ifdef __cplusplus
extern "C" {
#endif

extern char __executable_start;
extern char etext;
static char reached[1 << 24];

UNTRACED void __sanitizer_cov_trace_pc(void) {
  const unsigned long offset = (unsigned long)__builtin_return_address(0) - (unsigned long)&__executable_start;
  if (offset < sizeof reached) reached[offset] = 1;
}

UNTRACED __attribute__((destructor(101))) static void print_blocks(void) {
  static char buffer[1 << 16];
  const unsigned long start = (unsigned long)&__executable_start;
  const unsigned long size = (unsigned long)&etext - start;
  unsigned long offset;
  if (size > sizeof reached) return;
  setvbuf(stderr, buffer, _IOFBF, sizeof buffer);
  fputs("\ngavel-lines", stderr);
  for (offset = 0; offset < size; ++offset) {
    if (reached[offset]) fprintf(stderr, " 0x%lx", start + offset);
  }
  fputs(" end\n", stderr);
  fflush(stderr);
}

#ifdef __cplusplus
}
#endif

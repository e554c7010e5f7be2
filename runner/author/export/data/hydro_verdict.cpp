// Hydro takes a checker's verdict from the first words of its stderr, and not from its exit code. So the checker below
// runs in a child process, and this puts those words before whatever it says.

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <string>

__attribute__((constructor(101))) static void put_verdict_into_words() {
  const int failed = 3;
  int ends[2] = {};
  const pid_t checker = pipe(ends) == 0 ? fork() : -1;
  if (checker < 0) _exit(failed);
  if (checker == 0) {
    dup2(ends[1], STDERR_FILENO);
    return;
  }
  close(ends[1]);
  std::string said;
  char block[4096];
  for (ssize_t count = 0; (count = read(ends[0], block, sizeof block)) > 0;) said.append(block, count);
  int status = 0;
  const int code = waitpid(checker, &status, 0) == checker && WIFEXITED(status) ? WEXITSTATUS(status) : failed;
  // Hydro calls it a system error if a checker fails and says nothing.
  if (code == 0 || code == 1 || code == 2 || code == 4 || code == 8)
    std::fprintf(stderr, "%s %s\n", code == 0 ? "ok" : "wrong answer", said.c_str());
  _exit(code);
}

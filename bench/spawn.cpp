// bench-spawn FOLDER COMMAND...: the least that any grader must do. It runs the command once for each .in file of the
// folder, with that file as stdin. It confines nothing, measures nothing, and throws the output away.

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>

int main(int argc, char** argv) {
  if (argc < 3) {
    std::fputs("usage: bench-spawn FOLDER COMMAND...\n", stderr);
    return 2;
  }
  for (const auto& entry : std::filesystem::directory_iterator(argv[1])) {
    if (entry.path().extension() != ".in") continue;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, entry.path().c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = 1;
    if (posix_spawnp(&child, argv[2], &actions, nullptr, argv + 2, environ) == 0) waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    if (status != 0) {
      std::fprintf(stderr, "%s failed on %s\n", argv[2], entry.path().c_str());
      return 1;
    }
  }
}

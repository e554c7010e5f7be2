#include "runner/language/toolchain.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <glob.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

constexpr int kProbeMilliseconds = 60'000;

// A compiler cache needs to write outside the sandbox, and gavel caches builds itself.
bool is_compiler_cache(const fs::path& program) {
  const fs::path name = fs::canonical(program).filename();
  return name == "ccache" || name == "sccache" || name == "distcc" || name == "icecc";
}

fs::path search_path(const std::string& name) {
  if (contains(name, "/")) return is_executable(name) ? fs::absolute(name) : fs::path();
  const char* variable = std::getenv("PATH");
  for (const std::string& folder : split(variable != nullptr ? variable : "/usr/bin:/bin", ':')) {
    // A relative entry could pick a program out of the folder that is being graded.
    fs::path candidate = fs::path(folder) / name;
    if (candidate.is_absolute() && is_executable(candidate) && !is_compiler_cache(candidate)) return candidate;
  }
  return {};
}

pid_t spawn(std::vector<std::string> arguments, int output) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  // Shims obey files in the working directory, and that may be a student's folder.
  posix_spawn_file_actions_addchdir_np(&actions, "/");
  pid_t child = 0;
  const int error = posix_spawn(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw JudgeError("cannot run " + arguments[0] + ": " + errno_text(error));
  return child;
}

// Asks a toolchain about itself. It runs unconfined, with the user's environment: a shim needs both, and the
// arguments come from the language table alone.
std::string ask(const fs::path& program, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program);
  Pipe pipe = make_pipe();
  const pid_t child = spawn(std::move(arguments), pipe.write.get());
  pipe.write.close();
  std::string answer;
  std::array<char, 4096> buffer{};
  std::size_t count = 1;
  while (count > 0 && answer.size() < mib(1).count && wait_readable(pipe.read.get(), kProbeMilliseconds)) {
    count = read_some(pipe.read.get(), buffer.data(), buffer.size());
    answer.append(buffer.data(), count);
  }
  if (count > 0) kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  return answer;
}

fs::path locate(const Language& language, const fs::path& shim) {
  const std::string answer = ask(shim, language.locate.arguments);
  for (const std::string_view line : split_lines(answer)) {
    const std::size_t at = line.find(language.locate.after);
    if (at == line.npos) continue;
    fs::path program = std::string(trim(line.substr(at + language.locate.after.size()))) + language.locate.append;
    if (program.is_absolute() && is_executable(program)) return program;
  }
  throw JudgeError(fmt::format("the toolchain for {} is missing: {} is installed but does not work: {}", language.name,
                               language.program, excerpt(trim(answer).substr(0, trim(answer).find('\n')), 200)));
}

void add_matches(const std::string& pattern, std::vector<std::string>& paths) {
  glob_t found{};
  if (glob(pattern.c_str(), 0, nullptr, &found) == 0) {
    paths.insert(paths.end(), found.gl_pathv, found.gl_pathv + found.gl_pathc);
  }
  globfree(&found);
}

}  // namespace

Toolchain find_toolchain(const Language& language) {
  Toolchain toolchain{.program = search_path(language.program), .readable = system_paths()};
  if (toolchain.program.empty()) {
    throw JudgeError(fmt::format("the toolchain for {} is missing: {} is not installed, or not on the PATH",
                                 language.name, language.program));
  }
  if (!language.locate.arguments.empty()) toolchain.program = locate(language, toolchain.program);
  const fs::path real = fs::canonical(toolchain.program);
  // Keep the name that it was called by (clang++ is a link to clang), unless that link lies outside its installation.
  if (fs::canonical(toolchain.program.parent_path()) != real.parent_path() &&
      fs::exists(real.parent_path() / toolchain.program.filename())) {
    toolchain.program = real.parent_path() / toolchain.program.filename();
  }
  toolchain.home = real.parent_path().parent_path();
  toolchain.identity =
      fmt::format("{} {} {}", real.string(), fs::file_size(real), fs::last_write_time(real).time_since_epoch().count());

  toolchain.readable.push_back(real);
  if (toolchain.home != "/usr" && real.parent_path().filename() == "bin") {
    for (const char* part : {"bin", "lib", "lib64", "libexec", "include"}) {
      toolchain.readable.push_back(toolchain.home / part);
    }
  }
  for (const std::string& pattern : language.readable) {
    add_matches(substitute(pattern, {{"home", toolchain.home}}), toolchain.readable);
  }
  return toolchain;
}

std::string toolchain_version(const Language& language, const Toolchain& toolchain) {
  const std::string answer(trim(ask(toolchain.program, language.version)));
  return answer.substr(0, answer.find('\n'));
}

const std::vector<std::string>& system_paths() {
  static const std::vector<std::string> paths{"/bin",
                                              "/lib",
                                              "/lib64",
                                              "/usr/bin",
                                              "/usr/lib",
                                              "/usr/lib64",
                                              "/usr/libexec",
                                              "/usr/include",
                                              "/usr/local/lib",
                                              "/usr/local/include",
                                              "/usr/share/zoneinfo",
                                              "/etc/ld.so.cache",
                                              "/sys/devices/system/cpu/online"};
  return paths;
}

std::vector<std::string> fixed_environment(const std::vector<const Toolchain*>& toolchains) {
  std::string path = "PATH=";
  for (const Toolchain* toolchain : toolchains) path += toolchain->program.parent_path().string() + ":";
  return {path + "/usr/bin:/bin", "LANG=C.UTF-8", "LC_ALL=C.UTF-8", "TZ=UTC"};
}

}  // namespace gavel

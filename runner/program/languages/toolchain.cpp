#include "runner/program/languages/toolchain.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <glob.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/program/languages/library_stamp.hpp"
#include "runner/sandbox/task_room.hpp"

namespace gavel {
namespace {

constexpr int kProbeMilliseconds = 60'000;

// A compiler cache needs to write outside the sandbox, and gavel caches builds itself.
bool is_compiler_cache(const fs::path& program) {
  const fs::path name = fs::canonical(program).filename();
  return name == "ccache" || name == "sccache" || name == "distcc" || name == "icecc";
}

pid_t spawn(std::vector<std::string> arguments, int output) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  Pipe failure = make_pipe();
  // posix_spawn() can change the directory only from glibc 2.29.
  const pid_t child = fork();
  if (child == 0) {
    // Shims obey files in the working directory, and that may be a student's folder.
    if (chdir("/") == 0 && dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 &&
        dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0) {
      execv(pointers[0], pointers.data());
    }
    const auto error = static_cast<char>(errno);
    _exit(write(failure.write.get(), &error, 1) == 1 ? 1 : 2);
  }
  if (child < 0)
    throw JudgeError("cannot run " + arguments[0] + ": " + (errno == EAGAIN ? task_room().limit : errno_text(errno)));
  failure.write.close();
  char error = 0;
  if (read_some(failure.read.get(), &error, 1) == 0) return child;
  waitpid(child, nullptr, 0);
  throw JudgeError("cannot run " + arguments[0] + ": " + errno_text(static_cast<unsigned char>(error)));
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

fs::path locate(const Language& language, const Language::Place& place, std::string_view answer) {
  for (const std::string_view line : split_lines(answer)) {
    const std::size_t at = line.find(place.after);
    if (at == line.npos) continue;
    fs::path program = std::string(trim(line.substr(at + place.after.size()))) + place.append;
    if (contains(place.append, "..")) program = program.lexically_normal();
    if (program.is_absolute() && is_executable(program)) return program;
  }
  throw JudgeError(fmt::format("the toolchain for {} is missing: {} is installed but does not work: {}", language.name,
                               language.program, excerpt(trim(answer).substr(0, trim(answer).find('\n')), 200)));
}

// The program and, if it has an installation to itself, the usual folders of that.
void add_installation(const fs::path& program, Toolchain& toolchain) {
  const fs::path real = fs::canonical(program);
  toolchain.identity += fmt::format("{} {} {} ", program.string(), fs::file_size(real),
                                    fs::last_write_time(real).time_since_epoch().count());
  toolchain.readable.push_back(real);
  const fs::path home = program.parent_path().parent_path();
  if (home == "/usr" || home == "/" || program.parent_path().filename() != "bin") return;
  for (const char* part : {"bin", "lib", "lib64", "libexec", "include"}) toolchain.readable.push_back(home / part);
}

}  // namespace

std::vector<std::string> matching_paths(const std::vector<std::string>& patterns, Substitutions values) {
  for (auto& [name, value] : values) {
    for (const char* special : {"\\", "*", "?", "["}) value = replace_all(value, special, std::string("\\") + special);
  }
  std::vector<std::string> paths;
  for (const std::string& pattern : patterns) {
    glob_t found{};
    if (glob(substitute(pattern, values).c_str(), 0, nullptr, &found) == 0) {
      paths.insert(paths.end(), found.gl_pathv, found.gl_pathv + found.gl_pathc);
    }
    globfree(&found);
  }
  return paths;
}

Substitutions Toolchain::values() const {
  return {{"program", program},
          {"home", home},
          {"runtime", runtime},
          {"runtime_home", runtime.parent_path().parent_path()}};
}

fs::path find_on_path(const std::string& name) {
  if (contains(name, "/")) return is_executable(name) ? fs::absolute(name) : fs::path();
  const char* variable = std::getenv("PATH");
  for (const std::string& folder : split(variable != nullptr ? variable : "/usr/bin:/bin", ':')) {
    // A relative entry could pick a program out of the folder that is being graded.
    fs::path candidate = fs::path(folder) / name;
    if (candidate.is_absolute() && is_executable(candidate) && !is_compiler_cache(candidate)) return candidate;
  }
  return {};
}

Toolchain find_toolchain(const Language& language) {
  Toolchain toolchain{.program = find_on_path(language.program), .readable = system_paths()};
  if (toolchain.program.empty()) {
    throw JudgeError(fmt::format("the toolchain for {} is missing: {} is not installed, or not on the PATH",
                                 language.name, language.program));
  }
  if (!language.locate.arguments.empty()) {
    const std::string answer = ask(toolchain.program, language.locate.arguments);
    toolchain.program = locate(language, language.locate.program, answer);
    if (language.locate.runtime) toolchain.runtime = locate(language, *language.locate.runtime, answer);
  }
  const fs::path real = fs::canonical(toolchain.program);
  // Keep the name that it was called by (clang++ is a link to clang), unless that link lies outside its installation.
  if (fs::canonical(toolchain.program.parent_path()) != real.parent_path() &&
      fs::exists(real.parent_path() / toolchain.program.filename())) {
    toolchain.program = real.parent_path() / toolchain.program.filename();
  }
  toolchain.home = real.parent_path().parent_path();
  add_installation(real, toolchain);
  if (toolchain.runtime.empty()) toolchain.runtime = toolchain.program;
  if (toolchain.runtime != toolchain.program) add_installation(toolchain.runtime, toolchain);

  const std::vector<std::string> listed = matching_paths(language.readable, toolchain.values());
  std::vector<std::string> installed = matching_paths(language.libraries, toolchain.values());
  std::ranges::sort(installed);
  installed.erase(std::unique(installed.begin(), installed.end()), installed.end());
  for (const auto& paths : {listed, installed}) std::ranges::copy(paths, std::back_inserter(toolchain.readable));
  toolchain.libraries = stamp_libraries(listed, installed, toolchain.home);
  return toolchain;
}

std::string toolchain_version(const Language& language, const Toolchain& toolchain) {
  const std::string answer(trim(ask(toolchain.program, language.version)));
  return answer.substr(0, answer.find('\n'));
}

bool knows_flag(const Toolchain& toolchain, const std::string& flag) {
  return !contains(ask(toolchain.program, {flag, "-fsyntax-only", "-x", "c", "-"}), flag);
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
  for (const Toolchain* toolchain : toolchains) {
    if (toolchain->runtime != toolchain->program) path += toolchain->runtime.parent_path().string() + ":";
    path += toolchain->program.parent_path().string() + ":";
  }
  return {path + "/usr/bin:/bin", "LANG=C.UTF-8", "LC_ALL=C.UTF-8", "TZ=UTC"};
}

}  // namespace gavel

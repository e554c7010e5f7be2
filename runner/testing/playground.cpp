#include "runner/testing/playground.hpp"

#include <grp.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <ostream>
#include <thread>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/text.hpp"

namespace gavel::testing {
namespace {

constexpr const char* kBuild = GAVEL_BINARY_DIR;

}  // namespace

std::ostream& operator<<(std::ostream& out, const Finished& run) {
  return out << "exit code " << run.code << "\nstdout: " << run.out << "\nstderr: " << run.err;
}

Running::~Running() {
  if (pid_ == 0) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

std::string Running::err() const { return read_whole(err_.get()); }

Finished Running::wait() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_whole(out_.get()),
          read_whole(err_.get())};
}

Playground::Playground() : program_(fs::path(kBuild) / "gavel") {
  std::string name = environment_path("TMPDIR", "/tmp") / "gavel-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw_errno("cannot make a playground");
  root_ = fs::canonical(name);
  fs::create_directory(root_ / ".tmp");
  environment = {{"TMPDIR", root_ / ".tmp"},
                 {"XDG_CONFIG_HOME", root_ / ".config"},
                 {"XDG_CACHE_HOME", fs::path(kBuild) / "test-cache"}};
}

Playground::~Playground() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::string Playground::write(const std::string& relative, std::string_view content, bool executable) const {
  fs::create_directories((root_ / relative).parent_path());
  write_file(root_ / relative, content, executable);
  return relative;
}

std::string Playground::read(const std::string& relative) const { return read_file(root_ / relative, mib(512)); }

void Playground::use_own_cache() { environment["XDG_CACHE_HOME"] = root_ / "cache"; }

void Playground::become_ordinary_user(uid_t user) {
  for (const char* file :
       {"gavel", "libexec/gavel/gavel-helper", "libexec/gavel/gavel-warm.so", "share/gavel/languages.yaml",
        "share/gavel/language/GavelPractice.java", "share/gavel/language/GavelCompiler.java"}) {
    fs::create_directories((root_ / ".gavel" / file).parent_path());
    fs::copy_file(fs::path(kBuild) / file, root_ / ".gavel" / file);
  }
  program_ = root_ / ".gavel/gavel";
  use_own_cache();
  environment["HOME"] = root_;
  user_ = user;
  const auto hand_over = [&](const fs::path& path) {
    if (lchown(path.c_str(), user, user) != 0) throw_errno("cannot hand over " + path.string());
  };
  hand_over(root_);
  for (const auto& entry : fs::recursive_directory_iterator(root_)) hand_over(entry.path());
}

Running Playground::start(Words arguments, std::string_view input) const {
  // The shared cache is there for its builds. A stored result would let a test pass without running anything.
  const bool shares_cache = !is_within(environment.at("XDG_CACHE_HOME"), root_);
  if (shares_cache && !arguments.empty() && arguments[0] == "grade")
    arguments.insert(arguments.begin() + 1, "--rejudge");
  arguments.insert(arguments.begin(), program_);
  arguments.insert(arguments.begin(), wrapper.begin(), wrapper.end());
  return start_program(std::move(arguments), input);
}

bool Playground::has_program(const std::string& name) const {
  return start_program({"sh", "-c", R"(command -v "$0")", name}).wait().code == 0;
}

bool Playground::has_gcc(int version) const {
  return std::stoi(start_program({"gcc", "-dumpversion"}).wait().out) >= version;
}

Running Playground::start_program(Words command, std::string_view input) const {
  const Fd in = sealed_file(input);
  Fd out = memory_file();
  Fd err = memory_file();
  const pid_t pid = fork();
  if (pid < 0) throw_errno("cannot start " + command.front());
  if (pid > 0) return {pid, std::move(out), std::move(err)};

  std::vector<char*> pointers;
  for (std::string& word : command) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  for (const auto& [name, value] : environment) setenv(name.c_str(), value.c_str(), 1);
  const bool ready = dup2(in.get(), 0) == 0 && dup2(out.get(), 1) == 1 && dup2(err.get(), 2) == 2 &&
                     chdir(root_.c_str()) == 0 &&
                     (user_ == 0 || (setgroups(0, nullptr) == 0 && setgid(user_) == 0 && setuid(user_) == 0));
  if (ready) execvp(pointers[0], pointers.data());
  _exit(127);
}

std::vector<pid_t> Playground::processes() const {
  std::vector<pid_t> found;
  for (const auto& entry : fs::directory_iterator("/proc")) {
    const std::optional<double> pid = parse_number(entry.path().filename().native());
    std::error_code gone;
    if (pid && (is_within(fs::read_symlink(entry.path() / "cwd", gone), root_) ||
                is_within(fs::read_symlink(entry.path() / "exe", gone), root_))) {
      found.push_back(static_cast<pid_t>(*pid));
    }
  }
  return found;
}

pid_t Playground::await_submission() const {
  pid_t found = 0;
  eventually([&] {
    for (const pid_t pid : processes()) {
      std::error_code gone;
      if (fs::read_symlink("/proc/" + std::to_string(pid) + "/exe", gone).filename() == "main.bin") found = pid;
    }
    return found != 0;
  });
  return found;
}

bool eventually(const std::function<bool()>& holds) {
  for (int tries = 0; tries < 6000; ++tries) {
    if (holds()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

fs::path built_in(const std::string& name) { return fs::path(kBuild) / "share/gavel/problems" / name; }

std::string write_sum_problem(const Playground& playground, const std::string& folder, int count) {
  for (int test = 1; test <= count; ++test) {
    const std::string stem = folder + "/" + std::to_string(test);
    playground.write(stem + ".in", std::to_string(test) + " " + std::to_string(10 * test) + "\n");
    playground.write(stem + ".ans", std::to_string(11 * test) + "\n");
  }
  return folder;
}

}  // namespace gavel::testing

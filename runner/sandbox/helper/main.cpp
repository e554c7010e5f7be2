// gavel-helper: starts, times and reaps the runs of one box. It is a small process of its own because a child's
// peak memory includes that of the process that started it, and because confining a child needs a parent without
// threads.

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/sandbox/helper/namespaces.hpp"
#include "runner/sandbox/helper/watch.hpp"
#include "runner/sandbox/protocol.hpp"

namespace gavel {
namespace {

using protocol::kSocket;

struct Layers {
  bool landlock = false;
  std::optional<RunFilter> submission_filter;
  std::optional<RunFilter> tool_filter;
  std::optional<Cgroup> cgroup;
  std::vector<std::string> why_not = std::vector<std::string>(protocol::kLayerCount);
};

// Leaves the socket and /dev/null, and none of the descriptors that gavel happened to inherit.
void keep_only_socket(int socket) {
  dup2(socket, kSocket);
  fcntl(kSocket, F_SETFD, FD_CLOEXEC);
  const int null = open("/dev/null", O_RDWR);
  for (int stream = 0; stream < kSocket; ++stream) dup2(null, stream);
  // closefrom() needs glibc 2.34, and close_range() needs Linux 5.9, which --no-sandbox does not.
  DIR* open_ones = opendir("/proc/self/fd");
  if (open_ones == nullptr) throw_errno("cannot read /proc/self/fd");
  while (const dirent* entry = readdir(open_ones)) {
    const long descriptor = std::strtol(entry->d_name, nullptr, 10);
    if (descriptor > kSocket && descriptor != dirfd(open_ones)) close(static_cast<int>(descriptor));
  }
  closedir(open_ones);
}

// Runs inherit no ignored signal, and the helper receives its own through the returned descriptor.
Fd take_over_signals() {
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t blocked;
  sigemptyset(&blocked);
  for (const int number : {SIGCHLD, SIGINT, SIGTERM, SIGHUP}) sigaddset(&blocked, number);
  Fd signals(signalfd(-1, &blocked, SFD_CLOEXEC | SFD_NONBLOCK));
  sigaddset(&blocked, SIGXFSZ);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
  return signals;
}

// Every run inherits this, so a program that prints an address or an unset variable prints the same each time. Returns
// why the system refuses, if it does.
std::string fix_addresses(bool confined) {
  // Root would regain its capabilities by starting a program. The kernel then forgets the setting, though it grants
  // none.
  for (int capability = 0; confined && geteuid() == 0; ++capability) {
    const int is_left = prctl(PR_CAPBSET_READ, capability);
    if (is_left < 0) break;
    if (is_left > 0 && prctl(PR_CAPBSET_DROP, capability) != 0)
      return "the system refuses to turn it off for root (" + errno_text(errno) + ")";
  }
  constexpr unsigned long kOnlyAsk = 0xFFFFFFFF;
  const int usual = personality(kOnlyAsk);
  if (usual >= 0 && personality(usual | ADDR_NO_RANDOMIZE) >= 0) return {};
  return "the system refuses to turn it off (" + errno_text(errno) + ")";
}

void load_filters(Layers& layers) {
  try {
    drop_privileges();
    const bool supervised = can_supervise();
    if (!supervised) layers.why_not[protocol::kSupervision] = "another supervisor already holds this process's calls";
    RunFilter submission(Profile::submission, supervised);
    RunFilter tool(Profile::tool, supervised);
    load_allowed_calls();
    layers.submission_filter = std::move(submission);
    layers.tool_filter = std::move(tool);
  } catch (const JudgeError& error) {
    layers.why_not[protocol::kSeccomp] = layers.why_not[protocol::kSupervision] = error.what();
  }
}

Job make_job(protocol::Message<protocol::Request> message, Layers& layers) {
  const protocol::Request& request = message.header;
  const std::vector<std::string> strings = protocol::unpack(message.text);
  std::vector<Fd>& descriptors = message.descriptors;
  if (descriptors.size() != 1U + (request.has_output ? 1 : 0) + (request.warm_script > 0 ? 1 : 0) +
                                (request.has_terminal ? 3 : 0) + (layers.landlock ? 1 : 0)) {
    throw JudgeError("the sandbox's helper has run out of descriptors");
  }
  const auto arguments = strings.begin() + 5;
  const auto environment = arguments + static_cast<std::ptrdiff_t>(request.argument_count);
  std::optional<RunFilter>& filter = request.profile == Profile::tool ? layers.tool_filter : layers.submission_filter;
  return {.arguments = {arguments, environment},
          .environment = {environment, strings.end()},
          .folder = strings[0],
          .writable = strings[1],
          .own_proc_files = split_words(strings[2]),
          .profile = request.profile,
          .limits = request.limits,
          .piped = request.piped,
          .input = std::move(descriptors.front()),
          .output = request.has_output ? std::move(descriptors[1]) : Fd(),
          .keyboard = request.has_terminal ? std::move(descriptors[2]) : Fd(),
          .terminal = request.has_terminal ? std::move(descriptors[3]) : Fd(),
          .wait_log = request.has_terminal ? std::move(descriptors[4]) : Fd(),
          .ruleset = layers.landlock ? std::move(descriptors.back()) : Fd(),
          .filter = filter ? &*filter : nullptr,
          .cgroup = layers.cgroup ? &*layers.cgroup : nullptr,
          .script = request.warm_script,
          .warm_library = strings[3],
          .rules = strings[4],
          .empty_file = request.warm_script > 0 ? std::move(descriptors[request.has_output ? 2 : 1]) : Fd()};
}

[[noreturn]] void serve(Layers& layers, int signals) {
  Interpreters interpreters;
  while (true) {
    std::array<pollfd, 2> watched{{{kSocket, POLLIN, 0}, {signals, POLLIN, 0}}};
    poll(watched.data(), watched.size(), -1);
    if (watched[1].revents != 0) take_signals(signals);
    if (watched[0].revents == 0) continue;
    auto request = protocol::receive<protocol::Request>(kSocket);
    if (!request) throw Quit{};
    if (request->header.cancel) continue;
    try {
      const Outcome outcome = run_job(make_job(std::move(*request), layers), signals, interpreters);
      const bool cgroup_lost = layers.cgroup && layers.cgroup->is_lost();
      if (cgroup_lost) layers.cgroup.reset();
      protocol::send(kSocket, protocol::Reply{false, cgroup_lost, outcome}, outcome.errors);
    } catch (const JudgeError& error) {
      protocol::send(kSocket, protocol::Reply{.failed = true}, error.what());
    }
  }
}

// The process that stays outside the namespaces only waits, and then removes the cgroup.
void wait_for_inner_helper(pid_t inner, int signals) {
  close(kSocket);
  while (waitpid(inner, nullptr, WNOHANG) == 0) {
    pollfd watched{signals, POLLIN, 0};
    poll(&watched, 1, -1);
    try {
      take_signals(signals);
    } catch (const Quit&) {
      kill(inner, SIGKILL);
    }
  }
}

void run_helper(int socket) {
  keep_only_socket(socket);
  setsid();  // away from the terminal: Ctrl-C reaches gavel alone, which then hangs up
  umask(077);
  // With transparent huge pages, touching one byte makes 2 MiB resident, and the peak would depend on the machine.
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
  const Fd signals = take_over_signals();
  const auto setup = protocol::receive<protocol::Setup>(kSocket);
  if (!setup) return;
  const std::vector<std::string> paths = protocol::unpack(setup->text);

  Layers layers{.landlock = setup->header.landlock};
  try {
    if (setup->header.cgroup_version != 0) layers.cgroup.emplace(paths[1], setup->header.cgroup_version);
  } catch (const JudgeError& error) {
    layers.why_not[protocol::kCgroup] = error.what();
  }
  if (setup->header.namespaces) {
    const NamespaceFork forked = fork_into_namespaces(paths[0]);
    if (forked.child > 0) return wait_for_inner_helper(forked.child, signals.get());
    layers.why_not[protocol::kNamespaces] = forked.why_not;
  }
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  layers.why_not[protocol::kFixedAddresses] = fix_addresses(setup->header.confine);
  if (setup->header.confine) load_filters(layers);
  protocol::send(kSocket, protocol::Ready{}, protocol::pack(layers.why_not));
  serve(layers, signals.get());
}

}  // namespace
}  // namespace gavel

int main(int argc, char** argv) {
  const int socket = argc == 2 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 0;
  if (socket <= STDERR_FILENO) {
    std::fputs("gavel-helper is started by gavel, and is of no use by itself.\n", stderr);
    return 2;
  }
  try {
    gavel::run_helper(socket);
  } catch (const gavel::Quit&) {
    return 0;
  } catch (const std::exception&) {
    return 1;
  }
}

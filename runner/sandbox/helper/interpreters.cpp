#include "runner/sandbox/helper/interpreters.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/sandbox/kernel_files.hpp"
#include "runner/sandbox/protocol.hpp"
#include "runner/sandbox/warm/messages.hpp"

namespace gavel {
namespace {

// Of the interpreters' own memory, which makes about 30 of them.
constexpr Bytes kMostKept = mib(128);
constexpr Bytes kLeastSize = mib(4);
constexpr int kPatienceMilliseconds = 15'000;

std::array<Fd, 2> socket_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) throw_errno("cannot make a socket pair");
  return {Fd(ends[0]), Fd(ends[1])};
}

template <typename Header>
std::optional<protocol::Message<Header>> answer_on(int socket) {
  // It also ends when gavel hangs up.
  std::array<pollfd, 2> watched{{{socket, POLLIN, 0}, {protocol::kSocket, 0, 0}}};
  poll(watched.data(), watched.size(), kPatienceMilliseconds);
  return watched[0].revents != 0 ? protocol::receive<Header>(socket) : std::nullopt;
}

void end_process(pid_t pid) {
  kill(pid, SIGKILL);
  waitpid(pid, nullptr, __WALL);
}

bool is_regular(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

// Where the run's own arguments begin.
auto own_arguments(const Job& job) { return job.arguments.begin() + static_cast<std::ptrdiff_t>(job.script) + 1; }

// An interpreter could give a run what another has written there.
bool has_shared_memory(pid_t pid) {
  return contains(read_kernel_file("/proc/" + std::to_string(pid) + "/maps"), " rw-s ");
}

// All that an interpreter takes in as it starts.
std::string start_key(const Job& job) {
  const RunLimits& limits = job.limits;
  return protocol::pack({job.arguments.begin(), own_arguments(job)}) + protocol::pack(job.environment) +
         protocol::pack({job.folder, job.writable, job.rules, std::to_string(cpu_backstop(limits)),
                         std::to_string(limits.memory.count), std::to_string(limits.disk.count),
                         job.piped ? "piped" : "", is_regular(job.input.get()) ? "file" : ""});
}

}  // namespace

std::unique_ptr<Interpreter> Interpreter::start(const Job& job, bool on_nothing) {
  auto [ours, theirs] = socket_pair();
  // Python looks at the kinds of its streams as it starts.
  const Pipe input = make_pipe();
  const Pipe output = make_pipe();
  Job own{.arguments = {job.arguments.begin(), own_arguments(job)},
          .environment = job.environment,
          .folder = job.folder,
          .limits = job.limits,
          .piped = job.piped,
          .ruleset = duplicate(job.ruleset.get()),
          .warm_socket = theirs.get()};
  if (on_nothing) own.arguments.back() = "/dev/null";
  own.environment.push_back("LD_PRELOAD=" + job.warm_library);
  own.environment.push_back(warm::kScriptVariable + ("=" + own.arguments.back()));
  const int stdin_like = is_regular(job.input.get()) ? job.empty_file.get() : input.read.get();
  std::unique_ptr<Interpreter> made(
      new Interpreter(launch(own, {stdin_like, output.write.get(), output.write.get()}).pid, std::move(ours)));
  theirs.close();
  const auto started = answer_on<warm::Started>(made->socket_.get());
  const std::string status = read_kernel_file("/proc/" + std::to_string(made->pid_) + "/status");
  int printed = 0;
  if (!started || has_shared_memory(made->pid_) || ioctl(output.read.get(), FIONREAD, &printed) != 0 || printed > 0)
    return nullptr;
  made->script_ = own.arguments.back();
  made->start_time_ = std::chrono::microseconds(started->header.cpu_microseconds);
  made->start_peak_ = kib(number_after(status, "\nVmHWM:"));
  made->size_ = kib(number_after(status, "\nRssAnon:"));
  return made;
}

Interpreter::~Interpreter() {
  kill(-pid_, SIGKILL);
  while (waitpid(-pid_, nullptr, __WALL) > 0) {
  }
}

std::optional<Launched> Interpreter::fork_run(const Job& job, const std::array<int, 3>& streams) {
  is_broken_ = true;
  auto [ours, theirs] = socket_pair();
  const auto forked =
      protocol::send(socket_.get(), 'f', "", {theirs.get()}) ? answer_on<pid_t>(socket_.get()) : std::nullopt;
  theirs.close();
  if (!forked) return std::nullopt;
  const pid_t pid = forked->header;
  const std::vector<sock_filter>& filter = job.filter->program_for(pid);
  const std::string text =
      std::string(reinterpret_cast<const char*>(filter.data()), filter.size() * sizeof(sock_filter)) +
      protocol::pack({own_arguments(job), job.arguments.end()});
  std::vector<int> descriptors(streams.begin(), streams.end());
  if (job.cgroup != nullptr && !job.cgroup->is_lost()) descriptors.push_back(job.cgroup->members());
  const warm::Run run{job.filter->flags(), static_cast<unsigned short>(filter.size())};
  // Once it has answered, the script may run, so there is no giving up before the socket closes.
  auto confined =
      protocol::send(ours.get(), run, text, descriptors) ? protocol::receive<warm::Confined>(ours.get()) : std::nullopt;
  if (!confined) {
    end_process(pid);
    return std::nullopt;
  }
  if (job.cgroup != nullptr && !confined->header.joined_cgroup) job.cgroup->give_up();
  is_broken_ = false;
  return Launched{pid, confined->descriptors.empty() ? Fd() : std::move(confined->descriptors[0])};
}

bool Interpreter::has_lost_its_script() const { return !script_.empty() && access(script_.c_str(), F_OK) != 0; }

void Interpreter::charge_start(Measurement& run) const {
  run.warm = true;
  run.cpu += start_time_;
  run.wall += start_time_;
  run.memory = run.memory + start_peak_;
}

bool Interpreters::is_full() const {
  Bytes size;
  for (const Kept& one : latest_)
    size = size + std::max(one.interpreter ? one.interpreter->size() : Bytes{}, kLeastSize);
  return size >= kMostKept;
}

Interpreter* Interpreters::find_or_start(const Job& job) {
  std::erase_if(latest_, [](const Kept& one) { return one.interpreter && one.interpreter->is_broken(); });
  std::string key = start_key(job);
  if (const auto kept = std::ranges::find(latest_, key, &Kept::key); kept != latest_.end()) {
    latest_.splice(latest_.begin(), latest_, kept);
    return kept->interpreter.get();
  }
  std::erase_if(latest_, [](const Kept& one) { return one.interpreter && one.interpreter->has_lost_its_script(); });
  // Programs that take turns would otherwise each push out the one that is needed next.
  if (is_full() && std::exchange(turned_away_, key) != key) return nullptr;
  while (is_full()) latest_.pop_back();
  latest_.push_front({std::move(key), Interpreter::start(job, false)});
  return latest_.front().interpreter.get();
}

Interpreter* Interpreters::for_job(const Job& job) {
  if (job.script == 0 || job.filter == nullptr || !job.ruleset || !job.empty_file) return nullptr;
  if (protocol::pack(job.arguments).size() > warm::kLongestRun / 2 || lseek(job.input.get(), 0, SEEK_CUR) > 0)
    return nullptr;

  try {
    // One that does not wait would run the script, without the run's filter. So an empty script goes first.
    const auto [waits, is_new] = waits_.try_emplace(protocol::pack({job.arguments.begin(), own_arguments(job) - 1}));
    if (is_new) waits->second = Interpreter::start(job, true) != nullptr;
    return waits->second ? find_or_start(job) : nullptr;
  } catch (const JudgeError&) {
    return nullptr;  // the cold start meets the same fault, and reports it
  }
}

std::set<std::string> Interpreters::pids() const {
  std::set<std::string> all;
  for (const Kept& one : latest_) {
    if (one.interpreter) all.insert(std::to_string(one.interpreter->pid()));
  }
  return all;
}

}  // namespace gavel

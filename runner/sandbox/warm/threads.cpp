#include "runner/sandbox/warm/threads.hpp"

#include <sched.h>
#include <semaphore.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <ucontext.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <ctime>

#include "runner/sandbox/warm/require.hpp"

namespace gavel::warm {
namespace {

struct Parked {
  ucontext_t place;
  void* own_storage;
  pid_t* id;
  volatile bool is_resumed;
  alignas(16) std::array<char, 8 << 10> first_stack;  // used until it is back on its own
};

std::array<Parked, 32> parked;
std::size_t parked_count = 0;
sem_t has_parked;
sigset_t callers_mask;

// Where the C library keeps the thread's id. It must be the new one in a copy, and the kernel clears it to end a join.
pid_t* own_id_place() {
  pid_t* place = nullptr;
  require(prctl(PR_GET_TID_ADDRESS, &place) == 0 && place != nullptr);
  return place;
}

// A signal's handler, so that the kernel saves and restores all of the thread's registers, and restarts its wait.
void park(int /*signal*/) {
  const int error = errno;
  Parked& self = parked[parked_count];
  self.own_storage = __builtin_thread_pointer();
  self.id = own_id_place();
  require(getcontext(&self.place) == 0);
  if (!self.is_resumed) {
    sem_post(&has_parked);
    while (true) syscall(SYS_ppoll, nullptr, 0, nullptr, nullptr, 0);
  }
  errno = error;
}

int resume(void* thread) {
  Parked& self = *static_cast<Parked*>(thread);
  self.is_resumed = true;
  setcontext(&self.place);
  _exit(1);
}

}  // namespace

// The folder's links can be counted where Landlock does not let it be read.
int count_threads() {
  struct stat folder{};
  require(stat("/proc/self/task", &folder) == 0);
  return static_cast<int>(folder.st_nlink) - 2;
}

void park_other_threads() {
  struct sigaction parking{};
  struct sigaction usual{};
  parking.sa_handler = park;
  parking.sa_flags = SA_RESTART;
  sigfillset(&parking.sa_mask);
  require(sem_init(&has_parked, 0, 0) == 0 && pthread_sigmask(SIG_SETMASK, &parking.sa_mask, &callers_mask) == 0 &&
          sigaction(SIGRTMIN, &parking, &usual) == 0);
  timespec deadline{};  // a thread may be just ending, or always block the signal
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec += 2;
  // The kernel hands each signal to a thread that does not block it, which is one that is not yet parked.
  for (; static_cast<int>(parked_count) + 1 < count_threads(); ++parked_count) {
    require(parked_count < parked.size() && kill(getpid(), SIGRTMIN) == 0 &&
            TEMP_FAILURE_RETRY(sem_timedwait(&has_parked, &deadline)) == 0);
  }
  require(sigaction(SIGRTMIN, &usual, nullptr) == 0);
}

// Not fork(), which would wait for the parked threads' locks, and then take their stacks for free memory.
pid_t fork_sibling() {
  // Architectures differ in which of the last two arguments they take for the id's place.
  pid_t* const id = own_id_place();
  const long pid =
      syscall(SYS_clone, CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD, nullptr, nullptr, id, id);
  require(pid >= 0);
  return static_cast<pid_t>(pid);
}

void resume_other_threads() {
  constexpr int kAsAThread = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SYSVSEM | CLONE_SIGHAND | CLONE_THREAD |
                             CLONE_SETTLS | CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID;
  for (std::size_t at = 0; at < parked_count; ++at) {
    Parked& thread = parked[at];
    require(clone(resume, thread.first_stack.data() + thread.first_stack.size(), kAsAThread, &thread, thread.id,
                  thread.own_storage, thread.id) > 0);
  }
  require(pthread_sigmask(SIG_SETMASK, &callers_mask, nullptr) == 0);
}

}  // namespace gavel::warm

#include "runner/sandbox/helper_process.hpp"

#include <fcntl.h>
#include <sys/socket.h>

#include <algorithm>
#include <boost/version.hpp>
#include <mutex>
#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
namespace process = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
namespace process = boost::process;
#endif

#include "runner/base/error.hpp"

namespace gavel {

struct HelperProcess::Child {
  process::child process;
};

HelperProcess::HelperProcess(const fs::path& program) {
  // Boost.Process opens a pipe that a child of another thread would inherit.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) throw_errno("cannot make a socket pair");
  socket_ = Fd(ends[0]);
  const Fd helper_end(ends[1]);
  const auto inherit_socket = [&](auto&) { fcntl(helper_end.get(), F_SETFD, 0); };
  try {
    child_ = std::make_unique<Child>(process::child(process::exe = program.string(),
                                                    process::args = std::vector{std::to_string(helper_end.get())},
                                                    process::extend::on_exec_setup = inherit_socket));
  } catch (const process::process_error& error) {
    throw JudgeError("cannot start " + program.string() + ": " + error.code().message());
  }
}

HelperProcess::~HelperProcess() {
  hang_up();
  std::error_code ignored;
  child_->process.wait(ignored);
}

}  // namespace gavel

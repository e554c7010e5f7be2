#include "runner/base/error.hpp"

#include <sys/resource.h>

#include <cerrno>
#include <system_error>

namespace gavel {

std::string errno_text(int number) {
  const std::string text = std::generic_category().message(number);
  rlimit size{};
  if (number == EFBIG && getrlimit(RLIMIT_FSIZE, &size) == 0 && size.rlim_cur != RLIM_INFINITY) {
    return text + " for ulimit -f";
  }
  return number == EMFILE ? text + " for ulimit -n" : text;
}

void throw_errno(const std::string& what) { throw JudgeError(what + ": " + errno_text(errno)); }

}  // namespace gavel

#include "runner/base/error.hpp"

#include <cerrno>
#include <system_error>

namespace gavel {

std::string errno_text(int number) { return std::generic_category().message(number); }

void throw_errno(const std::string& what) { throw JudgeError(what + ": " + errno_text(errno)); }

}  // namespace gavel

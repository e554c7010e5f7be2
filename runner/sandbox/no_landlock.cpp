#include "runner/sandbox/no_landlock.hpp"

#include <linux/landlock.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "runner/base/text.hpp"

namespace gavel {

NoLandlock explain_no_landlock(int error, const std::string& release) {
  if (error == 0) return {"turned off by --landlock-abi 0", "Leave out --landlock-abi 0."};
  if (error == EOPNOTSUPP) {
    return {"this kernel has it, but was started without it",
            "Add landlock to the list in the kernel's lsm= boot option, and restart the machine."};
  }
  if (error == ENOSYS && strverscmp(release.c_str(), "5.13") < 0) {
    return {"it needs Linux 5.13 or later, and this is " + release,
            contains(to_lower(release), "microsoft")
                ? "Use WSL 2, and get a newer kernel: run wsl --update in Windows."
                : "Move to a newer kernel. A container has the kernel of its host."};
  }
  if (error == ENOSYS) {
    return {"this kernel was built without it, or a container hides it",
            "Use a kernel with CONFIG_SECURITY_LANDLOCK, and have any container allow the landlock_* system calls."};
  }
  return {"a container or a service manager forbids it", "Have its seccomp profile allow the landlock_* system calls."};
}

NoLandlock explain_no_landlock() {
  utsname system{};
  uname(&system);
  const bool has_landlock = syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0;
  const int error = has_landlock ? 0 : errno;
  return explain_no_landlock(error, system.release);
}

}  // namespace gavel

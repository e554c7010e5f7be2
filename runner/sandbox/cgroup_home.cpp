#include "runner/sandbox/cgroup_home.hpp"

#include <sys/stat.h>
#include <sys/xattr.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/sandbox/kernel_files.hpp"

namespace gavel {
namespace {

constexpr const char* kHowToGetOne = " (systemd-run --user --scope -p Delegate=yes gives it one)";

bool is_among(std::string_view name, const std::vector<std::string>& words) {
  return std::ranges::count(words, name) > 0;
}

// The folder at which `cgroup` shows, in the mounted hierarchy of that version. Empty if there is none.
fs::path mounted_folder(std::string_view controller, int version, const fs::path& cgroup, std::string_view mounts) {
  for (const std::string_view line : split_lines(mounts)) {
    // id parent device root mount-point options [tags] - type source super-options
    const std::vector<std::string> fields = split_words(line);
    const auto dash = std::ranges::find(fields, "-");
    if (fields.size() < 10 || fields.end() - dash < 4) continue;
    const bool fits =
        version == 2 ? dash[1] == "cgroup2" : dash[1] == "cgroup" && is_among(controller, split(dash[3], ','));
    if (!fits || !is_within(cgroup, fields[3])) continue;
    return cgroup == fields[3] ? fs::path(fields[4]) : fields[4] / cgroup.lexically_relative(fields[3]);
  }
  return {};
}

// A helper that was killed could not remove its cgroup. The kernel refuses to remove one that is in use.
void remove_abandoned(const fs::path& home) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(home, ignored)) {
    const std::vector<std::string> parts = split(entry.path().filename().native(), '-');
    if (parts.size() != 3 || parts[0] != "gavel" || parts[1] != "helper") continue;
    const auto helper = parse_number(parts[2]);
    if (helper && *helper >= 1 && *helper < 1e9 && kill(static_cast<pid_t>(*helper), 0) != 0 && errno == ESRCH) {
      rmdir(entry.path().c_str());
    }
  }
}

}  // namespace

CgroupLocation locate_cgroup(std::string_view controller, std::string_view cgroups, std::string_view mounts) {
  CgroupLocation found;
  for (const std::string_view line : split_lines(cgroups)) {
    const std::vector<std::string> fields = split(line, ':');  // id:controllers:path
    if (fields.size() < 3) continue;
    const int version = fields[1].empty() ? 2 : 1;
    if (version == 1 && !is_among(controller, split(fields[1], ','))) continue;
    const fs::path folder =
        mounted_folder(controller, version, line.substr(fields[0].size() + fields[1].size() + 2), mounts);
    // A controller belongs to one hierarchy, and version 1 has it whenever it names it.
    if (version == 1) return folder.empty() ? CgroupLocation{} : CgroupLocation{1, folder};
    if (!folder.empty()) found = {2, folder};
  }
  return found;
}

CgroupLocation locate_own_cgroup(std::string_view controller) {
  return locate_cgroup(controller, read_kernel_file("/proc/self/cgroup"), read_kernel_file("/proc/self/mountinfo"));
}

bool is_delegated(const fs::path& cgroup, const fs::path& run) {
  // In a chroot, only the name shows whose it is.
  const bool is_unit = is_among(cgroup.extension().native(), {".service", ".scope", ".slice"});
  if (!is_folder(run / "systemd/system") && !is_unit) return true;
  // Not every version marks the cgroup, least of all a user's manager. What systemd-run asked for is written down.
  const std::string user = std::to_string(getuid());
  const fs::path manager = contains(cgroup.native(), "/user@" + user + ".service/") ? run / "user" / user : run;
  if (contains(read_kernel_file(manager / "systemd/transient" / cgroup.filename()), "\nDelegate=yes\n")) return true;
  return std::ranges::any_of(std::array{"user.delegate", "trusted.delegate"}, [&](const char* mark) {
    char value = 0;
    return getxattr(cgroup.c_str(), mark, &value, 1) == 1 && value == '1';
  });
}

CgroupHome::CgroupHome() : location_(locate_own_cgroup("memory")) {
  if (location_.version == 0) {
    why_not_ = "no memory controller is mounted";
  } else if (!is_delegated(location_.folder)) {
    why_not_ = std::string("systemd has not delegated gavel's cgroup") + kHowToGetOne;
  } else if (access(location_.folder.c_str(), W_OK) != 0) {
    why_not_ = "gavel's own cgroup is not writable: " + errno_text(errno);
  } else {
    remove_abandoned(location_.folder);
    if (location_.version == 2) why_not_ = enable_memory_controller();
  }
}

// Version 2 passes a controller down only from a cgroup that holds no process. If gavel has its cgroup to itself, it
// steps into a child of it.
std::string CgroupHome::enable_memory_controller() {
  const fs::path& home = location_.folder;
  if (is_among("memory", split_words(read_kernel_file(home / "cgroup.subtree_control")))) return {};
  if (!is_among("memory", split_words(read_kernel_file(home / "cgroup.controllers")))) {
    return "the memory controller is not delegated to gavel's cgroup";
  }
  if (split_words(read_kernel_file(home / "cgroup.procs")).size() != 1) {
    return std::string("gavel has no cgroup to itself") + kHowToGetOne;
  }
  if (mkdir((home / "gavel").c_str(), 0755) != 0) return "cannot make a cgroup: " + errno_text(errno);
  leaf_ = home / "gavel";
  if (!write_kernel_file(leaf_ / "cgroup.procs", "0") ||
      !write_kernel_file(home / "cgroup.subtree_control", "+memory")) {
    return "cannot enable the memory controller: " + errno_text(errno);
  }
  return {};
}

CgroupHome::~CgroupHome() {
  if (why_not_.empty()) remove_abandoned(location_.folder);  // by a helper that was killed
  if (leaf_.empty()) return;
  write_kernel_file(location_.folder / "cgroup.subtree_control", "-memory");
  write_kernel_file(location_.folder / "cgroup.procs", "0");
  rmdir(leaf_.c_str());
}

}  // namespace gavel

#include "runner/sandbox/helper/usage.hpp"

#include <dirent.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "runner/base/text.hpp"
#include "runner/sandbox/kernel_files.hpp"
#include "runner/sandbox/run.hpp"

namespace gavel {
namespace {

std::uint64_t field(const std::vector<std::string>& fields, std::size_t index) {
  return index < fields.size() ? std::strtoull(fields[index].c_str(), nullptr, 10) : 0;
}

Seconds from_ticks(std::uint64_t ticks) {
  return Seconds(static_cast<double>(ticks) / static_cast<double>(sysconf(_SC_CLK_TCK)));
}

// The fields of a "stat" file after the command's name, which may hold any character. proc(5) numbers the first 3.
constexpr std::size_t kFirstField = 3;
std::vector<std::string> stat_fields(const std::string& folder) {
  const std::string text = read_kernel_file(folder + "/stat");
  return split_words(std::string_view(text).substr(text.rfind(')') + 1));
}

Bytes resident_size(const std::vector<std::string>& stat) {
  return Bytes{field(stat, 24 - kFirstField)} * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

std::vector<std::string> entries_of(const std::string& folder) {
  std::vector<std::string> paths;
  if (DIR* listing = opendir(folder.c_str())) {
    while (const dirent* entry = readdir(listing)) {
      if (entry->d_name[0] != '.') paths.push_back(folder + "/" + entry->d_name);
    }
    closedir(listing);
  }
  return paths;
}

void add_process(const std::string& pid, Usage& usage) {
  if (usage.tasks > kMostTasks || !usage.processes.insert(pid).second) return;
  const std::string process = "/proc/" + pid;
  const std::vector<std::string> stat = stat_fields(process);
  // User and system time, its own and that of the children that it has waited for.
  for (std::size_t number = 14; number <= 17; ++number) usage.cpu += from_ticks(field(stat, number - kFirstField));
  usage.tasks += static_cast<int>(field(stat, 20 - kFirstField));
  if (usage.tasks > kMostTasks) return;

  usage.stopped = usage.stopped || (!stat.empty() && stat.front() == "T");
  usage.blocked = usage.blocked || (!stat.empty() && stat.front() == "D");
  Bytes resident = resident_size(stat);
  std::string holder = process;
  for (const std::string& thread : threads_of(pid)) {
    // Once the main thread has exited, only the others show the process's memory.
    if (resident.count == 0) resident = resident_size(stat_fields(holder = thread));
    usage.waiting += std::chrono::nanoseconds(field(split_words(read_kernel_file(thread + "/schedstat")), 1));
    for (const std::string& child : split_words(read_kernel_file(thread + "/children"))) add_process(child, usage);
  }
  usage.resident = usage.resident + resident;
  usage.page_tables = usage.page_tables + kib(number_after(read_kernel_file(holder + "/status"), "\nVmPTE:"));
}

}  // namespace

std::vector<std::string> threads_of(const std::string& pid) { return entries_of("/proc/" + pid + "/task"); }

Usage sample_usage(pid_t leader, const std::set<std::string>& idle) {
  Usage usage;
  add_process(std::to_string(leader), usage);
  for (const std::string& orphan : split_words(read_kernel_file("/proc/thread-self/children"))) {
    if (!idle.contains(orphan)) add_process(orphan, usage);
  }
  return usage;
}

Bytes unlinked_size(const std::set<std::string>& processes, const std::string& folder) {
  struct stat disk{};
  stat(folder.c_str(), &disk);
  std::set<ino_t> counted;
  Bytes total;
  for (const std::string& pid : processes) {
    for (const std::string& descriptor : entries_of("/proc/" + pid + "/fd")) {
      struct stat file{};
      if (stat(descriptor.c_str(), &file) != 0 || file.st_dev != disk.st_dev || file.st_nlink != 0) continue;
      if (counted.insert(file.st_ino).second && !descriptor.ends_with("/0")) total.count += file.st_size;
    }
  }
  return total;
}

Seconds machine_idle_time() {
  const std::string text = read_kernel_file("/proc/stat");
  // cpu user nice system idle iowait ...
  const std::vector<std::string> totals = split_words(std::string_view(text).substr(0, text.find('\n')));
  return from_ticks(field(totals, 4) + field(totals, 5));
}

std::uint64_t machine_oom_kills() { return number_after(read_kernel_file("/proc/vmstat"), "\noom_kill "); }

int tasks_started_since(pid_t first) {
  // three loads, running/all, the latest pid
  const auto latest = static_cast<pid_t>(field(split_words(read_kernel_file("/proc/loadavg")), 4));
  return latest < first ? kMostTasks : std::min(latest - first + 1, kMostTasks);
}

}  // namespace gavel

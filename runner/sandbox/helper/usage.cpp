#include "runner/sandbox/helper/usage.hpp"

#include <dirent.h>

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

std::vector<std::string> thread_folders(const std::string& process) {
  std::vector<std::string> folders;
  if (DIR* tasks = opendir((process + "/task").c_str())) {
    while (const dirent* entry = readdir(tasks)) {
      if (entry->d_name[0] != '.') folders.push_back(process + "/task/" + entry->d_name);
    }
    closedir(tasks);
  }
  return folders;
}

void add_process(const std::string& pid, std::set<std::string>& seen, Usage& usage) {
  if (usage.tasks > kMostTasks || !seen.insert(pid).second) return;
  const std::string process = "/proc/" + pid;
  const std::vector<std::string> stat = stat_fields(process);
  // User and system time, its own and that of the children that it has waited for.
  for (std::size_t number = 14; number <= 17; ++number) usage.cpu += from_ticks(field(stat, number - kFirstField));
  usage.tasks += static_cast<int>(field(stat, 20 - kFirstField));
  if (usage.tasks > kMostTasks) return;

  Bytes resident = resident_size(stat);
  for (const std::string& thread : thread_folders(process)) {
    // Once the main thread has exited, only the others show the process's memory.
    if (resident.count == 0) resident = resident_size(stat_fields(thread));
    usage.waiting += std::chrono::nanoseconds(field(split_words(read_kernel_file(thread + "/schedstat")), 1));
    for (const std::string& child : split_words(read_kernel_file(thread + "/children")))
      add_process(child, seen, usage);
  }
  usage.resident = usage.resident + resident;
}

}  // namespace

Usage sample_usage(pid_t leader) {
  Usage usage;
  std::set<std::string> seen;
  add_process(std::to_string(leader), seen, usage);
  for (const std::string& orphan : split_words(read_kernel_file("/proc/thread-self/children"))) {
    add_process(orphan, seen, usage);
  }
  return usage;
}

Seconds machine_idle_time() {
  const std::string text = read_kernel_file("/proc/stat");
  // cpu user nice system idle iowait ...
  const std::vector<std::string> totals = split_words(std::string_view(text).substr(0, text.find('\n')));
  return from_ticks(field(totals, 4) + field(totals, 5));
}

}  // namespace gavel

#include "runner/program/build/program.hpp"

#include <algorithm>

namespace gavel {
namespace {

// Enough to print 8 MiB a byte at a time.
constexpr Seconds kFloodTime{12};

}  // namespace

std::vector<std::string> expand(const std::vector<std::string>& arguments, const Substitutions& values,
                                const std::map<std::string, std::vector<std::string>>& lists) {
  std::vector<std::string> expanded;
  for (const std::string& argument : arguments) {
    const auto list =
        std::ranges::find_if(lists, [&](const auto& entry) { return "{" + entry.first + "}" == argument; });
    if (contains(argument, "{archive}") && substitute("{archive}", values).empty()) continue;
    if (list == lists.end()) {
      expanded.push_back(substitute(argument, values));
    } else {
      expanded.insert(expanded.end(), list->second.begin(), list->second.end());
    }
  }
  return expanded;
}

Substitutions memory_values(Bytes memory, const Language* language) {
  const Bytes stack = std::min(memory, mib(1024));  // the most that a JVM accepts
  const Bytes heap = memory + (language != nullptr ? language->extra_heap : Bytes{});
  return {{"memory_mib", std::to_string(memory.mib())},
          {"heap_mib", std::to_string(heap.mib())},
          {"stack_mib", std::to_string(stack.mib())},
          {"stack_kib", std::to_string(stack.kib())}};
}

Command Program::command(Profile profile, RunLimits limits) const {
  Substitutions all = memory_values(limits.memory, language);
  all.insert(values.begin(), values.end());
  if (language != nullptr) {
    limits.memory = limits.memory + language->extra_memory;
    limits.cpu += language->extra_time;
    limits.wall += 2 * language->extra_time;
  }
  if (profile == Profile::submission) limits.flood_time = kFloodTime;
  return {.arguments = expand(arguments, all),
          .environment = expand(environment, all),
          .folder = working_folder.empty() ? folder.path() : folder.path() / working_folder,
          .profile = profile,
          .limits = limits,
          .readable = readable,
          .script = script};
}

bool Program::reports_out_of_memory(std::string_view errors) const {
  return language != nullptr && std::ranges::any_of(language->out_of_memory,
                                                    [&](const std::string& words) { return contains(errors, words); });
}

std::string Program::without_folder(std::string_view text) const {
  return replace_all(text, folder.path().string() + "/", "");
}

void Program::copy_own_files(const fs::path& to) const {
  for (const std::string& name : own_files) {
    if (!is_file(folder.path() / name)) continue;  // a build script may have removed it
    fs::create_directories((to / name).parent_path());
    fs::copy_file(folder.path() / name, to / name, fs::copy_options::overwrite_existing);
  }
}

void work_in(Command& command, const fs::path& folder) {
  command.folder = command.writable = folder;
  command.environment.push_back("HOME=" + folder.string());
  command.environment.push_back("TMPDIR=" + folder.string());
}

}  // namespace gavel

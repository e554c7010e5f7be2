#include "runner/formats/common/drivers.hpp"

#include "runner/base/descriptors.hpp"
#include "runner/base/text.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/program/source/lexer.hpp"

namespace gavel {
namespace {

// The name by which the file's code starts a process; empty if there is none. A miss shows at once, as the driver
// fails, while a false hit would loosen the sandbox, so this knows only the plainest ways.
std::string process_call_in(const fs::path& file) {
  const bool python = file.extension().native().starts_with(".py");
  const std::string code =
      without_comments(read_start(open_file(file).get(), mib(1)), python ? kPythonSyntax : kCSyntax).bare;
  for (const std::string_view call : {"fork", "vfork"}) {
    if (has_call(code, call)) return std::string(call);
  }
  return python && !find_word(code, "subprocess").empty() ? "subprocess" : "";
}

}  // namespace

void find_drivers(Task& task, const fs::path& folder) {
  for (const fs::path& entry : package_entries(folder)) {
    if (is_folder(entry)) task.build.drivers[entry.filename()] = {entry};
  }
}

void set_driver_processes(Problem& problem, const Yaml& stated) {
  const bool stated_yes = stated.flag(false);
  for (auto& [language, driver] : problem.task.build.drivers) {
    driver.starts_processes = stated_yes;
    if (stated) continue;
    for (const fs::path& file : list_files(driver.folder)) {
      const std::string call = process_call_in(file);
      if (call.empty()) continue;
      driver.starts_processes = true;
      problem.info.notes.push_back(file.string() + ": uses " + call +
                                   ", so solutions with this driver may start processes; drivers.start_processes in "
                                   "generators/gavel.yaml decides that");
      break;
    }
  }
}

}  // namespace gavel

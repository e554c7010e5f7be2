#pragma once

#include <string>
#include <vector>

#include "runner/base/temp_folder.hpp"
#include "runner/base/text.hpp"
#include "runner/program/languages/language.hpp"
#include "runner/sandbox/run.hpp"

namespace gavel {

// A built program in a folder of its own.
struct Program {
  TempFolder folder;
  const Language* language = nullptr;  // null for scripts and ready-built binaries
  // With placeholders: those in `values`, and those that depend on the memory limit.
  std::vector<std::string> arguments;
  std::vector<std::string> environment;
  Substitutions values;
  std::vector<std::string> readable;
  std::vector<std::string> own_files;  // the names of the files that it was built from
  fs::path working_folder;             // within its own
  std::size_t script = 0;              // see Command

  // Runs it in its own folder, with nowhere to write. The limits are raised by the language's allowances.
  Command command(Profile profile, RunLimits limits) const;

  // Whether this stderr holds its runtime's words for "out of memory".
  bool reports_out_of_memory(std::string_view errors) const;

  // Takes the temporary folder's path out of a message.
  std::string without_folder(std::string_view text) const;

  void copy_own_files(const fs::path& to) const;
};

// Lets the command write in `folder`, and makes that its working directory, home and place for temporary files.
void work_in(Command& command, const fs::path& folder);

// Fills in {name} from `values`. An argument that is exactly {name}, for a name in `lists`, becomes that list. One
// that holds {archive} is left out if there is none.
std::vector<std::string> expand(const std::vector<std::string>& arguments, const Substitutions& values,
                                const std::map<std::string, std::vector<std::string>>& lists = {});

// {memory_mib}, {heap_mib}, {stack_mib} and {stack_kib}.
Substitutions memory_values(Bytes memory, const Language* language);

// The wall-clock limit that goes with a CPU time limit.
constexpr Seconds wall_limit_for(Seconds cpu) { return 2 * cpu + Seconds(1); }

}  // namespace gavel

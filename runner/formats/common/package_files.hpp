#pragma once

#include "runner/base/yaml.hpp"
#include "runner/model/problem.hpp"

// Finding things in a package's folder.
namespace gavel {

// The file or folder that a YAML value names, relative to the problem's folder. It must exist, inside that folder.
fs::path path_in_package(const Problem& problem, const Yaml& value);

// The same for a path that is given at `where` ("file:line"), but it need not exist.
fs::path path_in_package(const Problem& problem, const std::string& relative, const std::string& where);

// The name of a file that submissions read or write, which must be a plain one. Empty for the standard streams.
std::string data_file_name(const std::string& name, const std::string& where);

// The Kattis formats ignore names that start with a dot or a dash.
bool is_ignored_name(const fs::path& path);

// A folder's entries that are not ignored, in the order of their bytes. None if it does not exist.
std::vector<fs::path> package_entries(const fs::path& folder);

// Whether it is in the language of Checktestdata or VIVA.
inline bool is_validation_script(const fs::path& file) {
  return file.extension() == ".ctd" || file.extension() == ".viva";
}

// The programs that are the entries of a folder. Documents and formats that gavel cannot run are skipped, with a note.
std::vector<ProgramSpec> programs_in(const fs::path& folder, Problem& problem);

// A folder's subfolders and .in files in the order in which the Kattis formats judge them. Refuses a loop of links.
std::vector<fs::path> data_entries(const fs::path& folder);

// Names the test after its input's path beneath `data`, and finds its .ans.
void attach_files(TestCase& test, const fs::path& input, const fs::path& data);

// The first of these subfolders that exists, for a folder that has been renamed between versions of a format.
fs::path first_folder(const fs::path& parent, const std::vector<std::string>& names);

// Whether it is a file whose first MiB holds any of these texts.
bool mentions_any(const fs::path& file, const Arguments& texts);

}  // namespace gavel

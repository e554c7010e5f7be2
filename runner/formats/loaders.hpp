#pragma once

#include "runner/model/examples.hpp"

namespace gavel {

// How to read one format.
struct Loader {
  std::string_view name;  // as --format takes it; empty for one that only refuses
  // Whether its mark is so sure a sign that the folder is one problem, whatever else lies in it.
  bool is_package;
  bool (*recognises)(const fs::path& folder);
  // Fills in a problem whose name and folder are set. It states every rule of the format there, so that nothing later
  // has to ask which format it was.
  void (*load)(Problem& problem);
  std::vector<Example> (*examples)(const Problem& problem, std::vector<std::string>& notes);
  std::vector<ProgramCase> (*program_cases)(const Problem& problem);  // null if the format has none
  // For a format that describes a contest in one folder: the names of its problems.
  std::vector<std::string> (*parts)(const fs::path& folder) = nullptr;
};

// That of the first format that recognises the folder, or else that of plain folders.
const Loader& loader_for(const fs::path& folder);

// Throws an InputError if there is none.
const Loader& loader_named(const std::string& name);

// Of the formats that can be read.
std::vector<std::string> loader_names();

// The loader that takes the folder for a whole contest, if `format` is empty or its name. Null if there is none.
const Loader* loader_of_contest(const fs::path& folder, const std::string& format);

// Whether a format that has packages recognises it.
bool is_package(const fs::path& folder);

}  // namespace gavel

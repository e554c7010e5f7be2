#pragma once

#include "runner/problem/examples.hpp"

namespace gavel {

// How to read one format.
struct Loader {
  bool (*recognises)(const fs::path& folder);
  // Fills in a problem whose name and folder are set. It states every rule of the format there, so that nothing later
  // has to ask which format it was.
  void (*load)(Problem& problem);
  std::vector<Example> (*examples)(const Problem& problem, std::vector<std::string>& notes);
  std::vector<ProgramCase> (*program_cases)(const Problem& problem);  // null if the format has none
};

// That of the first format that recognises the folder, or else that of plain folders.
const Loader& loader_for(const fs::path& folder);

// Whether some format recognises it.
bool is_package(const fs::path& folder);

}  // namespace gavel

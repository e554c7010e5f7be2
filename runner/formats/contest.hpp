#pragma once

#include <memory>

#include "runner/base/temp_folder.hpp"

// Telling which problems a folder or an archive holds.
namespace gavel {

// Where one problem is.
struct Place {
  fs::path folder;
  std::string name;
  fs::path origin;                                   // the folder, as a path through any archives that it came from
  std::vector<std::shared_ptr<TempFolder>> storage;  // where those are unpacked
  std::string part;  // if several problems share a plain folder, what the names of this one's tests start with
};

bool is_problem_archive(const fs::path& file);

// The problems in a folder or an archive: at least one, which may turn out to have no tests. Where that takes a guess,
// it logs how it read the folder. A path that ends in "/." is always one problem. `format` is as for find_problems().
std::vector<Place> find_places(const fs::path& path, const std::string& format);

}  // namespace gavel

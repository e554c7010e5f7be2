#pragma once

#include <string>
#include <vector>

namespace gavel {

// A setting as its user knows it.
struct Option {
  std::string name;   // "jobs,j" for a short form too
  std::string value;  // what to call its value in the help; empty for a flag. FILE, PROGRAM and DIR complete as paths
  std::string help;
  std::vector<std::string> choices;  // the values that completion offers

  // "--jobs", then "-j" if there is a short form.
  std::vector<std::string> spellings() const;
  bool operator==(const Option&) const = default;
};
using Options = std::vector<Option>;
Options operator+(Options first, const Options& second);

}  // namespace gavel

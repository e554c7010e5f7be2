#include "runner/engine/option.hpp"

#include "runner/base/text.hpp"

namespace gavel {

std::vector<std::string> Option::spellings() const {
  std::vector<std::string> forms = split(name, ',');
  for (std::string& form : forms) form.insert(0, form.size() == 1 ? "-" : "--");
  return forms;
}

Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace gavel

#pragma once

#include <iosfwd>

#include "runner/model/standings.hpp"
#include "runner/report/template.hpp"

namespace gavel {

class FeedbackPages {
 public:
  explicit FeedbackPages(const Results& results) : results_(results) {}
  void write(std::ostream& out, const Standing& standing) const;

 private:
  const Results& results_;
  Templates templates_;
};

// Writes a page for each contestant into the folder, which it makes if need be. A page holds no one else's work, and
// nothing of a test that is not shared. No page takes one of the file names in `taken`. Earlier pages of anyone else
// are removed.
void write_feedback(const fs::path& folder, const Results& results, const std::vector<std::string>& taken = {});

}  // namespace gavel

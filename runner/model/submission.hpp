#pragma once

#include <ctime>
#include <optional>
#include <string>
#include <vector>

#include "runner/base/source_files.hpp"

namespace gavel {

struct Submission {
  std::string contestant;
  std::string id;  // the platform's, which keeps two people of one name apart; may be empty
  std::string problem;
  std::string path;      // as reports show it
  fs::path location;     // of the file in which it starts, or of a package's example
  std::string language;  // empty: tell by the files' names
  std::string entry;
  std::optional<fs::path> working_folder;  // within the snapshot, if it is not that of the entry
  std::string encoding;                    // of source files that are not Unicode; empty if they must tell
  std::vector<std::string> notes;          // such as which of several attempts this is
  bool from_package = false;               // one of the problem's own examples, in which its constants are filled in
  std::optional<std::time_t> handed_in;    // if the platform says when
  bool flagged_late = false;               // by a platform that does not say how late
  // The files that are plainly the program's own. Reports show these, and the compiler is given them first.
  std::shared_ptr<const Snapshot> snapshot = std::make_shared<const Snapshot>();
  // All that was handed in with it, for the build and the runs to find. Empty if there was nothing else.
  std::shared_ptr<const Snapshot> hand_in = std::make_shared<const Snapshot>();
  std::vector<Submission> rivals;  // the other programs that could be meant; see engine/rivals.hpp
  bool is_as_likely = false;       // as a rival, by its name, as the submission that holds it
};

// A file that was handed in, but is not graded.
struct Unmatched {
  std::string path;
  std::string reason;
  std::string contestant;  // whose it is, if that is known
  std::string id;
  bool may_be_work = false;  // unlike a README, or an earlier attempt
};

// A problem for which a contestant handed in nothing that could be graded.
struct Missing {
  std::string contestant;
  std::string id;
  std::string problem;
  std::string reason;     // may be empty
  bool in_doubt = false;  // there may be one, but nothing tells which it is
  std::string settle;     // how to end that doubt; for the teacher alone, as it may name others
};

struct Intake {
  std::vector<Submission> submissions;
  std::vector<Unmatched> unmatched;
  std::vector<Missing> missing;
};

}  // namespace gavel

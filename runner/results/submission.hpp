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
  fs::path location;     // the file, or the folder of a program's files, that the snapshot was taken of
  std::string language;  // empty: tell by the files' names
  std::string entry;
  std::string encoding = "GB18030";      // of source files that are not UTF-8 and have no byte-order mark
  std::vector<std::string> notes;        // such as which of several attempts this is
  bool from_package = false;             // one of the problem's own examples, in which its constants are filled in
  std::vector<std::string> unlinked;     // files of the snapshot that only a Makefile or a build command may use
  std::optional<std::time_t> handed_in;  // if the platform says when
  bool flagged_late = false;             // by a platform that does not say how late
  std::shared_ptr<const Snapshot> snapshot = std::make_shared<const Snapshot>();
};

// A file that was handed in, but is not graded.
struct Unmatched {
  std::string path;
  std::string reason;
  std::string contestant;  // whose it is, if that is known
  std::string id;
};

// A problem for which a contestant handed in nothing that could be graded.
struct Missing {
  std::string contestant;
  std::string id;
  std::string problem;
  std::string reason;     // may be empty
  bool in_doubt = false;  // there may be one, but nothing tells which it is
};

struct Intake {
  std::vector<Submission> submissions;
  std::vector<Unmatched> unmatched;
  std::vector<Missing> missing;
};

}  // namespace gavel

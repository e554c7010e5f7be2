#pragma once

#include <set>
#include "runner/grading/schedule.hpp"

// No verdict rests on a guess at the encoding of a source or of a test.
namespace gavel {

using GradeItems = std::function<std::vector<SubmissionResult>(const std::vector<WorkItem>&)>;

// Grades the items. A rejected one that may have been misread is graded again in the other likely encodings, and with
// its bytes as they are; the best result counts. If that may still be a misreading's, it becomes a JE.
std::vector<SubmissionResult> grade_in_likely_encodings(const std::vector<WorkItem>& items, const Languages& languages,
                                                        const GradeItems& grade);

// What some files hold beyond ASCII, as gavel reads them.
struct ForeignText {
  std::set<std::string> characters;
  std::set<std::string> uncertain_files;
  std::set<std::string> other_encodings;  // that are worth trying; none if the files are plainly Unicode

  void add(const std::string& name, std::string_view bytes, const std::string& encoding = {});
  // The same for a program's sources. Their comments do not count.
  void add_code(const std::vector<SourceFile>& files, const Languages& languages, const std::string& encoding = {});
  void add(const ForeignText& other);
};

// Why a program's failure on a test may be gavel's own, naming the files. Nothing if all encodings are certain, or if
// the program and the test bear each other out: one of them has every character that the other has.
std::optional<std::string> possible_misreading(const ForeignText& program, const ForeignText& test);

}  // namespace gavel

#pragma once

#include "runner/judge/grading/schedule.hpp"

// No verdict rests on a guess at the encoding of a source or of a test.
namespace gavel {

using GradeItems = std::function<std::vector<SubmissionResult>(const std::vector<WorkItem>&)>;

// Grades the items. A rejected one that may have been misread is graded again in the other likely encodings, and with
// its bytes as they are; the best result counts. If that may still be a misreading's, it becomes a JE.
std::vector<SubmissionResult> grade_in_likely_encodings(const std::vector<WorkItem>& items, const Languages& languages,
                                                        const GradeItems& grade);

}  // namespace gavel

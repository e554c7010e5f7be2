#pragma once

#include "runner/formats/plain/plain_judges.hpp"

namespace gavel {

// Loads problem.folder as pairs of inputs and answers, in natural order, subfolders included. A checker or an
// interactor that lies beside them is used.
void load_plain(Problem& problem);

// Throws an InputError if a test lacks its answer. load_plain() lets that pass, since an interactor needs none.
void require_answers(const Problem& problem);

// Gives each such test an empty one: an interactor may know the answer from the input alone.
void give_empty_answers(Problem& problem);

// Makes each such test of a batch problem one that is only run: see is_unanswered().
void leave_unanswered(Problem& problem);

// Its parts, for formats that add a file of settings to such a folder.
void set_plain_defaults(Problem& problem);
void find_plain_tests(Problem& problem);

// Whether the folder holds such tests, each with its answer.
bool loads_as_plain(const fs::path& folder);

// Whether the input's name, such as input.txt, is one that a program may have left beside the tests.
bool may_be_left_behind(const fs::path& input);

// Whether the folder has a file that only the top folder of one problem would have.
bool has_plain_settings(const fs::path& folder);

// Whether tests lie in the folder itself, or in a pair of subfolders such as in/ and out/.
bool has_own_tests(const fs::path& folder);

}  // namespace gavel

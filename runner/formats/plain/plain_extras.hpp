#pragma once

#include "runner/model/problem.hpp"

// What a plain folder may hold besides inputs and answers: X.args, X.rc, X.files/, X.expected/, include/ and starter/.
namespace gavel {

// Whether the file, by its path within the problem, is one of those or lies in one.
bool is_plain_extra(const fs::path& file);

// Gives the tests their arguments and files, and adds the tests that have no X.in. Returns the answers that those took.
std::vector<fs::path> find_test_extras(Problem& problem, const std::vector<fs::path>& files);

// Whether the test of this input needs no answer, as it is judged by the files that it writes.
bool expects_files(const fs::path& input);

// Gives each test that has an X.rc the exit code in it.
void find_exit_codes(Problem& problem);

void find_plain_harness(Problem& problem);

}  // namespace gavel

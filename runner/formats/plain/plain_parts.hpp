#pragma once

#include "runner/model/problem.hpp"

// One folder may hold the tests of several problems: A_input0.txt and B_input0.txt, or 1/1.in and 2/1.in.
namespace gavel {

// The problems' names, if the tests plainly belong to several; otherwise none. Throws an InputError if the names of
// some of the tests then tell of no problem.
std::vector<std::string> problems_sharing(const fs::path& folder);

// Drops the tests of the other problems from one that was loaded from such a folder.
void keep_tests_of(Task& task, const std::string& part);

// Whether the name is one that people give to a part of one problem's tests.
bool names_test_group(const std::string& name);

// If that leaves out any test, the problem becomes pass-fail.
void keep_tests(Task& task, const std::function<bool(const TestCase&)>& is_wanted);

// Whether it is that of a usual language. The language table is not known while a problem is loaded.
bool has_source_extension(const fs::path& file);

}  // namespace gavel

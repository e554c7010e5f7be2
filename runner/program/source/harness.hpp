#pragma once

#include <set>

#include "runner/program/source/source.hpp"

// A teacher's main program, which calls the functions or classes that a student hands in.
namespace gavel {

struct Harness {
  std::string start;            // the name of the file with the main program; empty if the files are only a library
  std::string main_class;       // in a language that starts in a class
  std::set<std::string> needs;  // the names that it uses, and does not define
  std::set<std::string> lacks;  // the files that it includes or imports, and does not have
};
// A unit-test suite has no main program of its own, so its first file stands for that.
Harness read_harness(const std::vector<SourceFile>& files, const Language& language, bool is_suite = false);

// Gives the solution's files the names that the harness expects, and puts their own main program and package out of its
// way. Files keep their order, and lines their numbers. `theirs` are the harness's files, which may change too. Returns
// false if they are only a library, and nothing was done. They are a suite if the solution has a framework.
bool fit_to_harness(Source& solution, std::vector<SourceFile>& theirs, const Language& language);

// "leap" for leap_test.py, test_leap.cpp or LeapTest.java, in lower case. Nothing for a name that is no test file's.
std::optional<std::string> subject_of_test(const fs::path& file);

}  // namespace gavel

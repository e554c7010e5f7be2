#pragma once

#include "runner/model/submission.hpp"
#include "runner/model/task.hpp"
#include "runner/program/build/builder.hpp"
#include "runner/program/source/harness.hpp"

// What is built, for a problem's own programs and for submissions.
namespace gavel {

// The program's files, with the problem's constants filled in.
Source source_of(const Task& task, const ProgramSpec& spec);

// The same, but a lone script or executable in no language of the table is made to run as a "run" script would, and a
// DMOJ checker gets a main program.
Source runnable_source(const Task& task, const ProgramSpec& spec, const Languages& languages);

// Whether gavel has a way to run the program: a language in the table, or scripts, or an executable.
bool is_runnable(const Task& task, const ProgramSpec& spec, const Languages& languages);

// The languages whose toolchains it takes to build and run the program.
std::vector<const Language*> languages_needed(const Task& task, const ProgramSpec& spec, const Languages& languages);

// The problem's driver for the language, if it is a main program to which solutions are fitted.
std::optional<Harness> harness_for(const Task& task, const Language& language);

// Adds the problem's driver for the language to a solution, and returns it. Null if there is none. A package's examples
// are taken as they are, and a submission or a reference `fits`: see fit_to_harness().
const Driver* add_driver(const Task& task, const Language& language, Source& source, bool fits = false);

// A submission's files together with the problem's driver.
struct SolutionSource {
  Source source;
  const Language* language = nullptr;
  Profile profile = Profile::submission;
  bool holds_outputs = false;  // then it has no language, and each file has the name of the test that it answers
  std::string refusal;         // if not empty, a compile error: it is too large, or its language is not allowed
  // For each of the source's first files, its name in the submission; empty if a driver's file has taken its place.
  std::vector<std::string> real_names;
};
// Throws if its files could not be read, or are in no known language.
SolutionSource solution_source(const Task& task, const Submission& submission, const Languages& languages);

}  // namespace gavel

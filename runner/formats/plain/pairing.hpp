#pragma once

#include <string>
#include <vector>

#include "runner/base/files.hpp"

// Telling by their names which files are tests.
namespace gavel {

struct FilePair {
  std::string name;
  fs::path input;
  fs::path answer;
};

struct Pairing {
  std::vector<FilePair> pairs;  // in natural order
  std::vector<fs::path> lone_inputs;
  std::vector<fs::path> lone_answers;
};

// An input and an answer belong together if their paths are the same but for words such as "in", "input", "out" and
// "ans": 1.in and 1.ans, input1.txt and output1.txt, in/1.txt and out/1.txt, x.in.1 and x.out.1, 01 and 01.a. The paths
// are relative.
Pairing pair_files(const std::vector<fs::path>& files);

// Whether a folder of this name holds only inputs, or only answers.
bool names_inputs_or_answers(const std::string& name);

}  // namespace gavel

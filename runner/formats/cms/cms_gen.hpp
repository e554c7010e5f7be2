#pragma once

#include <string>
#include <string_view>
#include <vector>

// gen/GEN, which lists the tests and subtasks of a CMS task.
namespace gavel {

struct GenFile {
  struct Test {
    std::string where;                   // "file:line"
    std::string copy;                    // the file that is its input, or empty
    std::vector<std::string> arguments;  // otherwise, for the generator
  };
  struct Subtask {
    double points = 0;
    std::size_t tests = 0;
  };

  std::vector<Test> tests;
  std::vector<Subtask> subtasks;  // none, or they hold all the tests, in order
};

// Throws an InputError that names the file and line.
GenFile parse_gen_file(std::string_view bytes, const std::string& file_name);

}  // namespace gavel

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The small mistakes that people make, put into a right program. They are found in its text, without parsing it, so
// some do not compile, and some change nothing.
namespace gavel {

enum class Dialect { c, java, python };  // the first is C++ too

// By a source file's name.
std::optional<Dialect> dialect_of(std::string_view file_name);

struct Mutation {
  struct Splice {
    std::size_t start = 0;
    std::size_t length = 0;
    std::string text;
  };

  std::string kind;             // such as "comparison"
  std::vector<Splice> splices;  // in order
};

// The kinds take turns, and those of one kind come from all over the source, so any first part is a fair sample.
std::vector<Mutation> find_mutations(std::string_view source, Dialect dialect);

std::string mutated(std::string_view source, const Mutation& mutation);

// Its first change, to show.
struct ChangedLine {
  std::size_t number = 0;
  std::string before;
  std::string after;
};
ChangedLine changed_line(std::string_view source, const Mutation& mutation);

}  // namespace gavel

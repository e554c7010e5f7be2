#pragma once

#include "runner/spec/language/model.hpp"

// The checker.
namespace gavel::spec {

struct Ruling {
  enum class Kind {
    right,
    wrong,
    // These say nothing against the output.
    bad_input,
    bad_answer,  // the jury's answer breaks the description, or the output is better
    undecided,   // the description asks for too much work
  };

  Kind kind = Kind::right;
  std::string message{};
  // Of a wrong output.
  std::string public_message{};  // without any value
  std::size_t offset = 0;
  int line = 0;
};

// By a description from parse_checker(). If that has no goals, the answer may be blank. `most_work` is as a
// Reading's.
Ruling judge(const Description& description, std::string_view input, std::string_view output, std::string_view answer,
             std::uint64_t most_work = 200'000'000);

}  // namespace gavel::spec

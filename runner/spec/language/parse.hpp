#pragma once

#include "runner/spec/language/model.hpp"

// The two languages. A fault in the text is a Mistake.
namespace gavel::spec {

// Our own, which docs/descriptions.md explains. The named subtask's conditions are added, and output
// blocks leave no steps.
Description parse_spec(std::string_view source, std::string_view subtask = {});

// The same with those blocks, for judge() alone.
Description parse_checker(std::string_view source);

// DOMjudge's checktestdata.
Description parse_checktestdata(std::string_view source);

}  // namespace gavel::spec

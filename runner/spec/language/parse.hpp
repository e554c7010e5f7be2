#pragma once

#include "runner/spec/language/model.hpp"

// The two languages. A fault in the text is a Mistake.
namespace gavel::spec {

// Our own, which docs/input-spec.md explains. The named subtask's conditions are added.
Description parse_spec(std::string_view source, std::string_view subtask = {});

// DOMjudge's checktestdata.
Description parse_checktestdata(std::string_view source);

}  // namespace gavel::spec

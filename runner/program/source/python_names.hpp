#pragma once

#include <set>
#include <string>
#include <string_view>

#include "runner/program/source/lexer.hpp"

// A rough reading of the top level of a Python file.
namespace gavel {

// Its functions and classes.
std::set<std::string> python_definitions(const Code& code);

// The first part of each module's name, wherever it is imported.
std::set<std::string> python_imports(const Code& code);

// Whether Python comes with it, or it is one of the usual packages.
bool is_python_library(const std::string& module);

}  // namespace gavel

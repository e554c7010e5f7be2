#pragma once

#include <string>
#include <vector>

#include "runner/base/text.hpp"
#include "runner/program/languages/language.hpp"

namespace gavel {

// A language's compiler or interpreter, as found on this machine.
struct Toolchain {
  fs::path program;                   // the real one, not a version manager's shim
  fs::path home;                      // the folder above its bin/
  fs::path runtime;                   // what runs its programs, such as a venv's python; else the same as `program`
  std::string identity;               // changes when it is upgraded
  std::string libraries;              // changes when what its programs can include or import does
  std::vector<std::string> readable;  // what it needs inside the sandbox

  // {program}, {home}, {runtime} and {runtime_home}.
  Substitutions values() const;
};

// Empty if there is none.
fs::path find_on_path(const std::string& name);

// Throws a JudgeError that names what is missing.
Toolchain find_toolchain(const Language& language);

// The paths that these patterns match, once they are filled in.
std::vector<std::string> matching_paths(const std::vector<std::string>& patterns, Substitutions values);

// The first line that the toolchain prints about its version.
std::string toolchain_version(const Language& language, const Toolchain& toolchain);

// For a compiler that is called as GCC is.
bool knows_flag(const Toolchain& toolchain, const std::string& flag);

// The system's programs, libraries and headers, which every run may read.
const std::vector<std::string>& system_paths();

// Every run's environment. PATH starts with the toolchains' folders.
std::vector<std::string> fixed_environment(const std::vector<const Toolchain*>& toolchains);

}  // namespace gavel

#pragma once

#include "runner/engine/engine.hpp"

namespace gavel {

struct LanguageHealth {
  enum class State { works, missing, broken };

  std::string name;
  std::string extension;
  State state = State::missing;
  std::string detail;  // its version, or what is wrong
};

struct Diagnosis {
  std::vector<Layer> layers;
  std::vector<LanguageHealth> languages;
  LateFailure failure;  // the reason for which gavel would refuse to grade here
};

// Each language that is found is also tried: its example is built and run in the sandbox.
Diagnosis doctor(const EngineOptions& options);

}  // namespace gavel

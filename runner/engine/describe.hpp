#pragma once

#include "runner/engine/engine.hpp"

namespace gavel {

struct DescribeRequest {
  std::string problem;
  std::string format;
  EngineOptions engine;
};

struct Described {
  std::string source;     // of the description
  std::size_t tests = 0;  // that it is drafted from
};

// Drafts a description of the input that all the problem's tests fit.
Described describe(const DescribeRequest& request, Observer& observer);

}  // namespace gavel

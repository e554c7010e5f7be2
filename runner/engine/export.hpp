#pragma once

#include "runner/author/export/export.hpp"
#include "runner/engine/engine.hpp"
#include "runner/engine/problem_request.hpp"

namespace gavel {

struct ExportRequest {
  ProblemRequest problem;
  Format format = Format::kattis;
  fs::path destination;  // see export_problem()
  EngineOptions engine;
};

// Returns the problem's name.
std::string export_package(const ExportRequest& request, Observer& observer);

struct KitRequest {
  std::string source;  // a course file, or problems
  fs::path destination;
  EngineOptions engine;
};

// Writes a kit with which students try the tests that they may see.
void export_kit(const KitRequest& request, Observer& observer);

}  // namespace gavel

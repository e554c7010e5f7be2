#pragma once

#include "runner/program/build/builder.hpp"

// The steps that every way of building shares.
namespace gavel {

// A program with an empty folder, which may read these toolchains.
std::shared_ptr<Program> empty_program(const std::vector<const Toolchain*>& toolchains,
                                       const std::vector<SourceFile>& files);

void write_files(const std::vector<SourceFile>& files, const fs::path& folder);
void make_executable(const fs::path& file);
bool can_be_started(const fs::path& file);
void freeze_access_times(const fs::path& path);

Build failed_build(const Outcome& outcome, const CompileLimits& limits);

}  // namespace gavel

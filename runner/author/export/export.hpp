#pragma once

#include "runner/author/examples/example_runs.hpp"
#include "runner/judge/execute/runtime.hpp"

// Writing a problem out for other judges.
namespace gavel {

enum class Format { plain, legacy, kattis };

// The problem must be complete. `destination` is a new or empty folder, or a new .zip file, which appears whole or not
// at all. What the format cannot express is an InputError that names it.
void export_problem(const Runtime& runtime, const Problem& problem, Format format, const fs::path& destination);

// A kit with which students try the tests that they may see. Several problems get a folder each.
void export_samples(const std::vector<Problem>& problems, const fs::path& destination);

// Has `write` fill a folder, which then becomes the destination.
void write_whole(const Problem& problem, const fs::path& destination,
                 const std::function<void(const fs::path&)>& write);

// The writers of the formats, and what they share.
void write_kattis(const Runtime& runtime, const Problem& problem, Format format, const fs::path& folder);
// The problem's input.spec, if it has one, and from it a validator and a generator in stand-alone C++.
void write_description(const Problem& problem, Format format, const fs::path& folder);
void write_plain(const Runtime& runtime, const Problem& problem, const fs::path& folder);

[[noreturn]] void refuse_export(const Problem& problem, const std::string& feature);

// These make the folders above what they write.
void put_file(const fs::path& path, std::string_view content, bool executable = false);
void put_copy(const fs::path& from, const fs::path& to);

}  // namespace gavel

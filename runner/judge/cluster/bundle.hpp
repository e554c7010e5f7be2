#pragma once

#include <functional>

#include "runner/judge/cluster/messages.hpp"
#include "runner/judge/grading/job.hpp"
#include "runner/model/problem.hpp"

// Problems to and from the files that travel for them.
namespace gavel::cluster {

// A file to be sent, as it lies on the grading machine.
struct Original {
  Blob blob;
  fs::path path;
};

// Adds the files that the bundle names to `originals`.
Bundle make_bundle(const Problem& problem, const GradeOptions& options, const std::string& epoch,
                   std::vector<Original>& originals);

// Gives a regular file with the blob's content.
using Fetch = std::function<Fd(const Blob&)>;

// Writes the parcel's files into the empty `folder`, and returns a task whose paths point there. A name that would
// lead out of the folder is a JudgeError.
Task lay_out(const Bundle& bundle, const fs::path& folder, const Fetch& fetch);
// The same error, for the names of a submission's files.
void require_safe_names(const Submission& submission);

// Makes a message name a problem's file by its place in the package.
std::string without_folder(std::string_view message, const fs::path& folder);

}  // namespace gavel::cluster

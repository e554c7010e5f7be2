#pragma once

#include "runner/base/source_files.hpp"
#include "runner/base/temp_folder.hpp"
#include "runner/program/source/outline.hpp"

// What was handed in, as one tree in which an archive is a folder like any other.
namespace gavel {

struct Node {
  enum class Kind { folder, source, header, other };

  Kind kind = Kind::other;
  std::string name;   // UTF-8; an archive's has no extension
  std::string shown;  // the whole path, as reports show it
  fs::path location;
  std::string fault;         // why it cannot be read, which makes it Kind::other
  std::string remark;        // why it is Kind::other, if its name does not tell
  bool is_compiled = false;  // an executable, by its first bytes
  std::vector<Node> children;
  std::vector<Node> beside;  // of a source that was named by itself: the files that it names, by their relative paths

  // Of a source or a header.
  const Language* language = nullptr;
  fs::file_time_type modified;
  Outline outline;

  // Of a "source" that stands for the output files of one folder; see outputs.hpp.
  std::shared_ptr<const Snapshot> outputs;

  bool is_folder() const { return kind == Kind::folder; }
};
using Nodes = std::vector<const Node*>;

inline constexpr std::string_view kGradescopeList = "submission_metadata.yml";

// A Makefile, or what a build command may read.
bool is_build_file(const fs::path& name);

// Owns what was unpacked, so it must outlive the nodes' locations.
struct Scanner {
  const Languages& languages;
  std::string encoding;
  bool keeps_data = false;  // files that are no code must stay readable too
  std::vector<TempFolder> storage;
  std::size_t junk = 0;  // __MACOSX, .git and the like, which are left out

  // A fault of `path` itself is an InputError; one of anything in it is that node's. No link in it is followed.
  Node scan(const fs::path& path);

  Code code_of(const Node& file) const;
};

}  // namespace gavel

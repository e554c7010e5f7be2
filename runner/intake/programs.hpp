#pragma once

#include <ctime>

#include "runner/intake/tree.hpp"

// Which files make up one program.
namespace gavel {

struct HandedFile {
  const Node* node = nullptr;
  fs::path path;             // as its author named it, within what they handed in
  std::uint64_t upload = 0;  // a later upload has a greater one; 0 if the platform does not say
  bool late = false;
  std::optional<std::time_t> handed_in;
  std::string remark;  // what it is, if the platform made it

  bool is_source() const { return node->kind == Node::Kind::source; }
};

// Appends the files at and beneath `node`, which itself is known as `as.path`.
void add_files(const Node& node, const HandedFile& as, std::vector<HandedFile>& files);

struct HandedProgram {
  const HandedFile* start = nullptr;
  std::vector<const HandedFile*> helpers;
  const Language* language = nullptr;
};

// Every source file that no other uses is a program, with all that it includes, imports or calls. Where the sources
// may be different people's, `with_sources` is false, and only headers are helpers.
std::vector<HandedProgram> find_programs(const std::vector<HandedFile>& files, bool with_sources,
                                         const Scanner& scanner);

// What else the program's Makefile, or a build command, may need. Nothing if it is built as usual.
std::vector<const HandedFile*> build_files(const HandedProgram& program, const std::vector<HandedFile>& files,
                                           const std::string& command);

// Copies the program's files, and no others, into `folder`. Returns the names that they have there, in order.
std::vector<std::string> copy_program(const HandedProgram& program, const fs::path& folder,
                                      const std::string& encoding);

}  // namespace gavel

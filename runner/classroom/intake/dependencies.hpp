#pragma once

#include <ctime>
#include <map>

#include "runner/classroom/intake/file_tree.hpp"

// The files of one hand-in, and which of them name each other.
namespace gavel {

struct HandedFile {
  const Node* node = nullptr;
  fs::path path;             // as its author named it, within what they handed in
  std::uint64_t upload = 0;  // a later upload has a greater one; 0 if the platform does not say
  bool late = false;
  std::optional<std::time_t> handed_in;
  std::string remark;        // what it is, if the platform made it
  std::size_t attempt = 0;   // see number_attempts()
  bool is_numbered = false;  // `handed_in` is no time, but the platform's number for its attempt

  bool is_source() const { return node->kind == Node::Kind::source; }
  bool can_start() const { return is_source() && node->outline.can_start; }
};
using HandedFiles = std::vector<const HandedFile*>;

// Appends the files at and beneath `node`, which itself is known as `as.path`.
void add_files(const Node& node, const HandedFile& as, std::vector<HandedFile>& files);

// Files that are uploaded by themselves after an archive go to the folder that holds their namesakes there. If several
// do, nothing moves, and this returns why the hand-in cannot be graded.
std::string place_later_uploads(std::vector<HandedFile>& files);

// Of one person's files, counting from 0. Canvas does not say which were uploaded together, so there an attempt ends
// before a name is repeated.
void number_attempts(std::vector<HandedFile>& files);

// "src", "include" and the like.
bool is_project_folder(const std::string& name);

// A unit test uses the program that it tests, and is not therefore the program.
bool is_unit_test(const HandedFile& file);

// What the includes and imports of some files name. That hints at where a program starts, and at which of its files a
// report should show. It keeps no file from a build or a run. A file names nothing of an earlier attempt than its own.
class Mentions {
 public:
  explicit Mentions(const std::vector<HandedFile>& files);

  HandedFiles named_by(const HandedFile& user) const;
  // The file itself, and then all that it names, directly or through others.
  HandedFiles reached_from(const HandedFile& start) const;

 private:
  // Sorted so that the files beneath a folder stand together.
  std::multimap<std::string, const HandedFile*> by_path_;
  std::multimap<std::string, const HandedFile*> by_name_;  // and then by path
};

}  // namespace gavel

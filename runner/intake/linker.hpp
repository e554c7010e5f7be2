#pragma once

#include <map>

#include "runner/intake/programs.hpp"

namespace gavel {

// Finds the files that one file includes, imports or calls. Each question takes time by that file's size, and not by
// the number of files.
class Linker {
 public:
  using Files = std::vector<const HandedFile*>;

  // Without sources, only headers are found.
  Linker(const std::vector<HandedFile>& files, bool with_sources, const Scanner& scanner);

  // Those that it uses itself.
  Files used_by(const HandedFile& file);
  // And all that those use. Calls are followed only from a program that `runs`.
  Files helpers_of(const HandedFile& start, const Language& language, bool runs);

 private:
  // Each list is in the order of the paths.
  using Index = std::map<std::string, Files>;
  struct Origin {
    const HandedFile& start;
    const Language& language;
    bool runs;
  };

  Files links(const Origin& origin, const HandedFile& user);
  const HandedFile* find(const HandedFile& user, const fs::path& path) const;
  const HandedFile* at_path(const HandedFile& user, const fs::path& path) const;
  void add_imported(const Origin& origin, const HandedFile& user, Files& found) const;
  void add_called(const Origin& origin, const HandedFile& user, Files& found);

  const Scanner& scanner_;
  Index by_path_;
  Index by_name_;
  Index by_module_;
  Index by_definition_;
  std::map<const HandedFile*, std::set<std::string>> needs_;
};

// The path that a name in this file means.
fs::path beside(const HandedFile& file, const std::string& name);

// "stack.h" for "Stack (1).h", which an include may mean.
std::string included_name(const fs::path& path);

}  // namespace gavel

#pragma once

#include <clocale>
#include <ctime>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "runner/base/files.hpp"

struct archive;

// libarchive's reading side, for archive.cpp.
namespace gavel {

struct ArchiveEntry {
  enum class Kind { file, folder, symbolic_link, hard_link, other };

  std::string name;  // UTF-8 if the archive says what its encoding is, else the bytes as they are stored
  Kind kind = Kind::file;
  std::string target;  // of a link
  Bytes size;          // as the header claims
  std::time_t modified = 0;
  bool executable = false;
  bool encrypted = false;
};

// A fault of one entry, after which the others can still be read.
class BadEntry : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A fault of the whole archive is an InputError. It must stay on the thread that made it.
class ArchiveReader {
 public:
  explicit ArchiveReader(const fs::path& path);

  std::optional<ArchiveEntry> next();

  // The next bytes of the current entry, valid until the next call; none at its end.
  std::string_view read();

  // Whether an entry can be passed over without unpacking it.
  bool skips_cheaply() const;

 private:
  // libarchive converts names to the thread's locale, and loses those that it cannot express there.
  class Utf8Locale {
   public:
    Utf8Locale();
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale();

   private:
    locale_t previous_;
  };

  std::string cause() const;
  [[noreturn]] void fail() const;

  Utf8Locale locale_;
  fs::path path_;
  Fd file_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  std::vector<char> buffer_;
};

}  // namespace gavel

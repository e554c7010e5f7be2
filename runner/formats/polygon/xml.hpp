#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/base/files.hpp"

namespace gavel {

// An element of an XML file that knows its file and line. A child that is absent is false, and reads as empty.
struct Xml {
  // The file's root element. Bad XML is an InputError.
  static Xml load(const fs::path& file);

  explicit operator bool() const { return !name.empty(); }
  const Xml& operator[](std::string_view child) const;
  std::string attribute(const std::string& key) const;

  // The attribute, or the text if `key` is empty, as a number in this range.
  std::optional<double> number(const std::string& key, double low, double high) const;

  [[noreturn]] void fail(const std::string& cause) const;

  std::string name;
  std::string where;  // "file:line"
  std::string text;
  std::map<std::string, std::string> attributes;
  std::vector<Xml> children;
};

}  // namespace gavel

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/base/files.hpp"

namespace gavel {

// A value in a YAML file that knows its file, line and key. Reading it as the wrong type is an InputError that names
// them. A key that is absent, or has no value, gives a Yaml that is false and reads as the fallback or as empty.
class Yaml {
 public:
  // A file that does not exist is an absent value.
  static Yaml load(const fs::path& file);
  static Yaml parse(const std::string& text, const std::string& file_name);

  explicit operator bool() const { return kind_ != Kind::absent; }
  bool is_map() const { return kind_ == Kind::map; }
  bool is_list() const { return kind_ == Kind::list; }
  bool is_scalar() const { return kind_ == Kind::scalar; }
  // Whether a scalar is written so that it can only be a string.
  bool is_quoted() const { return is_quoted_; }

  const Yaml& operator[](std::string_view key) const;
  const std::string& key() const { return key_; }
  // A map's values in the file's order; each has its key().
  const std::vector<Yaml>& entries() const;
  const std::vector<Yaml>& items() const;

  std::string text(const std::string& fallback = {}) const;
  // A list of strings, or a single string as a list of one.
  std::vector<std::string> texts() const;
  bool flag(bool fallback) const;
  std::optional<double> number(double low, double high) const;
  std::optional<long> integer(long low, long high) const;

  // A YAML file that holds this value.
  std::string source_text() const;

  // "file:line".
  std::string where() const;
  [[noreturn]] void fail(const std::string& cause) const;

  // One message for each key of this map that is not in `known`.
  std::vector<std::string> unknown_keys(const std::vector<std::string>& known) const;
  void refuse_unknown_keys(const std::vector<std::string>& known) const;

 private:
  enum class Kind { absent, scalar, list, map };
  friend class YamlConverter;

  Kind kind_ = Kind::absent;
  bool is_quoted_ = false;
  std::string file_;
  int line_ = 0;
  std::string key_;
  std::string scalar_;
  std::vector<Yaml> children_;
};

}  // namespace gavel

#pragma once

#include <map>

#include "runner/base/yaml.hpp"
#include "runner/model/task.hpp"

namespace gavel {

// The value of one setting, as a flag or a line of a course file gives it. One that is not of the wanted kind is an
// InputError that names the setting.
class SettingValue {
 public:
  SettingValue(std::string name, std::string typed) : name_(std::move(name)), typed_(std::move(typed)) {}
  SettingValue(std::string name, Yaml node, fs::path course)
      : name_(std::move(name)), node_(std::move(node)), course_(std::move(course)) {}

  bool flag() const { return node_.flag(true); }
  std::string text() const { return node_.text(typed_); }
  Arguments words() const;
  double number(double low, double high) const;
  std::uint64_t whole(std::uint64_t low, std::uint64_t high) const;
  std::map<std::string, LimitChange> limit_changes() const;

  // A course file's paths start at its folder.
  fs::path path() const;
  // The same, but it may be "none" or the name of one of testlib's checkers.
  fs::path program() const;

  [[noreturn]] void refuse(const std::string& wanted, const std::string& given) const;

 private:
  std::string name_;
  std::string typed_;
  Yaml node_;  // absent for a flag
  fs::path course_;
};

}  // namespace gavel

#pragma once

#include "runner/base/yaml_writer.hpp"
#include "runner/model/problem.hpp"

namespace gavel {

// The program that becomes the package's output validator. Null if there is none.
const ProgramSpec* judge_of(const Task& task);

// The settings of a Kattis package that is written from another format.
class KattisMetadata {
 public:
  KattisMetadata(const Problem& problem, bool legacy) : problem_(problem), legacy_(legacy) {}

  // problem.yaml.
  void write(const fs::path& folder) const;

  // The flags for the test's validators that problem.yaml does not hold.
  YamlWriter& add_flags(YamlWriter& yaml, const TestCase& test) const;

 private:
  // These two leave the map "limits" open.
  void add_legacy_rules(YamlWriter& yaml) const;
  void add_rules(YamlWriter& yaml) const;

  Arguments checker_flags(const TestCase& test) const;
  bool has_flags_in_problem_yaml() const;
  std::string in_one_line(const Arguments& words) const;

  const Problem& problem_;
  bool legacy_;
};

}  // namespace gavel

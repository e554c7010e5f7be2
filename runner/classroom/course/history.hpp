#pragma once

#include <span>

#include "runner/base/draft.hpp"
#include "runner/model/problem.hpp"
#include "runner/model/results.hpp"

namespace gavel {

fs::path history_file_of(const fs::path& course);

// A course's marks as they last were, which are kept in a file beside the course's.
class History {
 public:
  // Throws an InputError if that file is damaged, or of a later gavel.
  explicit History(const fs::path& course);

  // Lists the marks that have changed, and warns of each override whose submission has. It then holds the new marks,
  // and until it has gone, another grading of the course waits at this point.
  void update(Results& results, std::span<const Problem* const> problems);
  void save() const;

 private:
  struct Record {
    std::optional<double> mark;
    std::optional<double> raw;
    double penalty = 0;
    std::optional<double> override_score;
    std::string comment;
    std::string verdict;
    std::string source;      // its hash; empty without a submission
    std::string overridden;  // the source as it was when the override was written
  };
  struct ProblemRecord {
    std::optional<double> points;
    std::string tests;  // hashes
    std::string rules;
  };
  using Key = std::tuple<std::string, std::string, std::string>;  // name, id and problem

  void read();
  static std::string why(const Record& old, const Record& now, const ProblemRecord& was, const ProblemRecord& is);

  fs::path course_;
  fs::path file_;
  std::optional<Draft> lock_;
  std::map<Key, Record> marks_;
  std::map<std::string, ProblemRecord> problems_;
};

}  // namespace gavel

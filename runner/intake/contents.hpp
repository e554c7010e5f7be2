#pragma once

#include "runner/intake/layout.hpp"
#include "runner/results/submission.hpp"

namespace gavel {

// What the build and the runs get of one hand-in: all of it, but for what explain_file() leaves out.
class Contents {
 public:
  // `entries` are where its programs may start.
  Contents(const HandIn& hand_in, HandedFiles entries, const Course& course);

  // Gives the submission the program that starts there. Returns the files that are its own: see Submission::snapshot.
  HandedFiles fill(const Candidate& entry, const ProblemName& problem, Submission& submission);

  bool is_entry(const HandedFile& file) const { return std::ranges::count(entries_, &file) > 0; }
  // Whether some submission has got the file.
  bool was_given(const HandedFile& file) const { return given_.contains(&file); }

 private:
  struct Attempt {
    HandedFiles files;
    fs::path root;  // the folder that holds them all
    std::shared_ptr<const Snapshot> snapshot;
  };

  const Attempt& attempt_of(const HandedFile& start);
  HandedFiles latest_files(const HandedFile& start) const;
  HandedFiles own_files(const Candidate& entry, const Attempt& attempt) const;
  HandedFiles parts_of(const Candidate& entry, const Attempt& attempt, HandedFiles& copies) const;

  const HandIn& hand_in_;
  const HandedFiles entries_;
  const Course& course_;
  const Mentions mentions_;
  std::map<std::optional<std::time_t>, Attempt> attempts_;
  std::set<const HandedFile*> given_;
};

}  // namespace gavel

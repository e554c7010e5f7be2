#pragma once

#include "runner/classroom/intake/layout.hpp"
#include "runner/model/submission.hpp"

namespace gavel {

// A program as it stood after one of its author's attempts.
struct Revision {
  std::size_t attempt = 0;
  const HandedFile* newest = nullptr;  // of its files, which says when it was handed in
  bool is_unnamed = false;             // no code names the files that it brought, so only a run shows if they are used
  bool hides_library = false;          // it has an earlier attempt's files with names such as random.py or math.h
  std::optional<fs::path> working_folder;  // one above that of its start
};

// What the build and the runs get of one hand-in: all of it, but for what explain_file() leaves out.
class Contents {
 public:
  // `entries` are where its programs may start.
  Contents(const HandIn& hand_in, HandedFiles entries, const Course& course);

  // The program as it first came, and then after each attempt before `until` that brought other files for it.
  std::vector<Revision> revisions_of(const Candidate& entry, std::size_t until);

  // Gives the submission the program that starts there. Returns the files that are its own: see Submission::snapshot.
  HandedFiles fill(const Candidate& entry, const Revision& revision, const ProblemName& problem,
                   Submission& submission);

  // Whether an earlier attempt had files that the revision gets only if it `hides_library`.
  bool could_hide_library(const HandedFile& start, const Revision& revision) const;
  // The folders above its start from which an IDE may have run it, and in which it would find other files.
  std::vector<fs::path> other_working_folders(const Candidate& entry, const Revision& revision);
  // The modules and unit tests of that revision in which a program could start after all.
  HandedFiles other_starts(const HandedFile& start, const Revision& revision);
  // Whether some submission has got the file.
  bool was_given(const HandedFile& file) const { return given_.contains(&file); }

 private:
  struct Attempt {
    HandedFiles files;
    fs::path root;                                                  // the folder that holds them all
    std::map<fs::path, std::shared_ptr<const Snapshot>> snapshots;  // by the folder at which their names start
  };

  Attempt& attempt_of(const HandedFile& start, const Revision& revision);
  HandedFiles latest_files(const HandedFile& start, const Revision& revision) const;
  HandedFiles own_files(const Candidate& entry, const Attempt& attempt) const;
  HandedFiles parts_of(const Candidate& entry, const Attempt& attempt, HandedFiles& copies) const;

  const HandIn& hand_in_;
  const HandedFiles entries_;
  const Course& course_;
  const Mentions mentions_;
  std::map<std::tuple<std::size_t, std::size_t, bool>, Attempt> attempts_;
  std::set<const HandedFile*> given_;
};

}  // namespace gavel

#include "runner/classroom/intake/intake.hpp"

#include <algorithm>
#include <array>
#include <list>
#include <span>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/classroom/intake/file_kinds.hpp"
#include "runner/classroom/intake/layout.hpp"
#include "runner/classroom/intake/outputs.hpp"
#include "runner/classroom/intake/submission_files.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostReasons = 3;
constexpr std::size_t kMostRivals = 30;

using Person = std::pair<std::string, std::string>;  // name and id

// A platform lists one person's files one by one, and perhaps in several exports.
std::vector<HandIn> join_by_id(std::vector<HandIn> hand_ins, bool across_exports) {
  std::vector<HandIn> joined;
  std::map<std::array<std::string, 4>, std::size_t> places;
  for (HandIn& hand_in : hand_ins) {
    const auto [place, is_new] = places.try_emplace(
        {hand_in.contestant, hand_in.id, hand_in.problem, across_exports ? "" : hand_in.source}, joined.size());
    if (is_new || hand_in.id.empty()) {
      joined.push_back(std::move(hand_in));
    } else {
      std::ranges::move(hand_in.files, std::back_inserter(joined[place->second].files));
    }
  }
  return joined;
}

// Two hand-ins of one name and for one problem are both graded, and their paths tell them apart.
void tell_apart(std::vector<HandIn>& hand_ins, const Course& course) {
  std::map<std::pair<Person, std::string>, std::vector<HandIn*>> claims;
  for (HandIn& hand_in : hand_ins) {
    for (const auto& entry : candidates_of(hand_in, course)) {
      if (!hand_in.contestant.empty() && !entry.first.empty())
        claims[{{hand_in.contestant, hand_in.id}, entry.first}].push_back(&hand_in);
    }
  }
  for (const auto& [claim, claimants] : claims) {
    if (claimants.size() == 1 || !claim.first.second.empty()) continue;
    for (HandIn* hand_in : claimants) {
      // Pages show an id, and the folders above what was given are the user's own business.
      const fs::path above = fs::path(hand_in->source).parent_path().parent_path();
      const fs::path within = above.is_absolute() ? fs::path(hand_in->home).lexically_relative(above) : "";
      const bool is_taken = std::ranges::count(claimants, within.native(), &HandIn::id) > 0;
      hand_in->id = within.empty() || is_taken ? hand_in->home : within.native();
    }
  }
}

Choice none_of(const std::vector<Candidate>& candidates, const std::string& reason) {
  Choice choice{.explanation = reason};
  for (const Candidate& candidate : candidates) choice.passed_over.emplace_back(&candidate, reason);
  return choice;
}

class Collector {
 public:
  Collector(const Course& course, Collected& collected, bool all_attempts)
      : course_(course), collected_(collected), all_attempts_(all_attempts) {
    for (const ProblemName& problem : course.problems) names_.push_back(problem.name);
  }

  void take(const HandIn& hand_in) {
    if (!hand_in.contestant.empty()) {
      if (records_.try_emplace({hand_in.contestant, hand_in.id}).second)
        collected_.authors.push_back({hand_in.contestant, hand_in.id, hand_in.layout, hand_in.source});
      if (!hand_in.layout.empty()) collected_.layouts.insert(hand_in.layout);
    }
    for (const std::string& name : hand_in.possible_authors) {
      if (name != hand_in.contestant) collected_.possible_authors.insert(name);
    }
    const CandidatesByProblem by_problem = candidates_of(hand_in, course_);
    HandedFiles entries;
    for (const auto& [problem, candidates] : by_problem) {
      for (const Candidate& candidate : candidates) entries.push_back(candidate.start);
    }
    Work work{hand_in, {hand_in, entries, course_}};
    for (const auto& [problem, candidates] : by_problem) {
      if (!problem.empty())
        take_for(work, problem, hand_in.doubt.empty() ? choose(candidates) : none_of(candidates, hand_in.doubt));
    }
    for (const Candidate& candidate : by_problem.contains("") ? by_problem.at("") : std::vector<Candidate>()) {
      if (!work.settled.contains(candidate.start)) refuse(hand_in, *candidate.start, why_no_problem(candidate), "");
    }
    work.settled.insert(entries.begin(), entries.end());
    for (const HandedFile& file : hand_in.files) {
      if (!work.settled.contains(&file)) explain(hand_in, file, work.contents.was_given(file));
    }
  }

  // With one problem, any lone program is taken for it. Where most are named after it, that may be a mistake.
  void note_odd_names() {
    if (2 * named_ <= collected_.submissions.size()) return;
    for (const std::size_t index : unnamed_) {
      Submission& submission = collected_.submissions[index];
      submission.notes.push_back("not named after " + submission.problem + ", but the only program that fits it");
    }
  }

  void list_missing() {
    for (const Author& author : collected_.authors) {
      Record& record = records_[{author.name, author.id}];
      for (const std::string& problem : names_) {
        if (record.submitted.contains(problem)) continue;
        std::vector<std::string> reasons = record.reasons[problem];
        if (reasons.empty()) reasons = record.reasons[""];
        if (reasons.empty() && record.submitted.empty()) reasons = record.other_files;
        if (reasons.size() > kMostReasons) {
          reasons[kMostReasons] = "and " + plural(reasons.size() - kMostReasons, "more file");
          reasons.resize(kMostReasons + 1);
        }
        collected_.missing.push_back(
            {author.name, author.id, problem, join(reasons, "; "), record.ambiguous.contains(problem)});
      }
    }
  }

 private:
  struct Record {
    std::set<std::string> submitted;
    std::set<std::string> ambiguous;
    std::map<std::string, std::vector<std::string>> reasons;  // for a missing problem; under "" for any
    std::vector<std::string> other_files;                     // which explain it only if nothing else was handed in
  };

  struct Work {
    const HandIn& hand_in;
    Contents contents;
    std::set<const HandedFile*> settled;  // the files that need no line of their own
  };

  void take_for(Work& work, const std::string& problem, Choice choice) {
    if (!all_attempts_ || choice.chosen == nullptr) choice.earlier.clear();
    std::ranges::stable_sort(choice.earlier, {}, [](const Candidate* one) { return one->start->attempt; });
    for (auto attempt = choice.earlier.begin(); attempt != choice.earlier.end(); ++attempt) {
      const Candidate* next = attempt + 1 != choice.earlier.end() ? attempt[1] : choice.chosen;
      submit(work, problem, {*attempt}, next->start->attempt);
    }
    if (choice.chosen == nullptr) {
      record(work.hand_in).reasons[problem].push_back(choice.explanation);
      record(work.hand_in).ambiguous.insert(problem);
    } else {
      submit(work, problem, choice, SIZE_MAX);
    }
    for (const auto& [candidate, reason] : choice.passed_over) {
      if (!work.settled.contains(candidate->start)) list(work.hand_in, *candidate->start, reason);
    }
  }

  Record& record(const HandIn& hand_in) { return records_[{hand_in.contestant, hand_in.id}]; }

  void list(const HandIn& hand_in, const HandedFile& file, const std::string& reason) {
    collected_.unmatched.push_back({file.node->shown, reason, hand_in.contestant, hand_in.id});
  }

  void refuse(const HandIn& hand_in, const HandedFile& file, const std::string& reason, const std::string& problem) {
    list(hand_in, file, reason);
    collected_.unmatched.back().may_be_work = true;
    record(hand_in).reasons[problem].push_back(file.path.native() + ": " + reason);
  }

  std::string why_no_problem(const Candidate& candidate) const {
    if (!candidate.problems.empty()) return "ambiguous: its name matches " + join(candidate.problems, " and ");
    const auto close = closest(to_lower(candidate.start->path.stem().native()), names_);
    return "its name matches no problem" + (close ? " (is it meant for " + *close + "?)" : "");
  }

  void explain(const HandIn& hand_in, const HandedFile& file, bool was_given) {
    if (!file.remark.empty()) return list(hand_in, file, file.remark);
    if (file.node->is_folder()) return list(hand_in, file, "a folder outside source/");
    const bool lacks_work = !hand_in.contestant.empty() && hand_in.problem.empty() &&
                            record(hand_in).submitted.size() < course_.problems.size();
    if (was_given && lacks_work && may_hold_code(*file.node))
      return refuse(hand_in, file, "it seems to hold code, but its name is that of no source file", "");
    if (was_given) return list(hand_in, file, "no program starts here; the one that is graded may use it");
    if (file.is_source()) return list(hand_in, file, "part of a program that is not graded");
    NotASource kind = explain_file(*file.node, file.path.filename(), course_.scanner.languages);
    if (kind.keep == Keep::always && !record(hand_in).submitted.empty())
      kind.reason = "left out: it is the problem's, or an earlier upload, or large and named by no source";
    const std::vector<std::string> named = describe(file, course_.problems).problems;
    const bool is_only_work = named.size() == 1 && !hand_in.contestant.empty() &&
                              !record(hand_in).submitted.contains(named[0]) && !is_test_data(file.path);
    if (kind.meant_as_one || !file.node->fault.empty() || is_only_work || (lacks_work && may_hold_code(*file.node)))
      return refuse(hand_in, file, kind.reason, named.size() == 1 ? named[0] : hand_in.problem);
    list(hand_in, file, kind.reason);
    record(hand_in).other_files.push_back(file.path.native() + ": " + kind.reason);
  }

  Submission submission_of(const HandIn& hand_in, const std::string& problem, const HandedFile& start,
                           const Revision& revision, const std::string& explanation) const {
    const HandedFile& newest = *revision.newest;
    Submission submission{.contestant = hand_in.contestant,
                          .id = hand_in.id,
                          .problem = problem,
                          .path = start.node->shown,
                          .location = start.node->location,
                          .encoding = course_.scanner.encoding,
                          .notes = {hand_in.note, explanation, newest.late ? "handed in late" : ""},
                          .handed_in = newest.is_numbered ? std::nullopt : newest.handed_in,
                          .flagged_late = newest.late};
    std::erase(submission.notes, "");
    return submission;
  }

  // What looks like a module or a unit test could be the program after all.
  // So could the same program with other files: see engine/rivals.hpp.
  void add_rivals(Work& work, const ProblemName& problem, const Choice& choice, std::span<const Revision> revisions,
                  Submission& submission) const {
    const Revision& revision = revisions.front();
    const auto add = [&](const Candidate& rival, bool is_likely, const Revision& its) {
      if (submission.rivals.size() == kMostRivals) return;
      Submission& added =
          submission.rivals.emplace_back(submission_of(work.hand_in, problem.name, *rival.start, its, ""));
      work.contents.fill(rival, its, problem, added);
      added.is_as_likely = is_likely;
    };
    for (const Revision& later : revisions.subspan(1)) add(*choice.chosen, true, later);
    if (work.contents.could_hide_library(*choice.chosen->start, revision))
      add(*choice.chosen, true, {revision.attempt, revision.newest, false, true});
    for (const Candidate* rival : choice.rivals)
      add(*rival, is_as_likely(*rival, *choice.chosen),
          rival->start->attempt > revision.attempt ? revisions.back() : revision);
    if (!problem.harnesses.empty()) return;
    for (const fs::path& folder : work.contents.other_working_folders(*choice.chosen, revision)) {
      Revision moved = revision;
      moved.working_folder = folder;
      add(*choice.chosen, false, moved);
    }
    for (const HandedFile* file : work.contents.other_starts(*choice.chosen->start, revision)) {
      const Candidate other = describe(*file, course_.problems);
      if (other.problems.empty() || other.problems == std::vector{problem.name})
        add(other, other.file.is_anonymous(), revision);
    }
  }

  // The attempts from `until` on belong to a later start.
  void submit(Work& work, const std::string& problem, const Choice& choice, std::size_t until) {
    const HandedFile& start = *choice.chosen->start;
    work.settled.insert(&start);
    try {
      const std::vector<Revision> revisions = work.contents.revisions_of(*choice.chosen, until);
      if (all_attempts_) {
        for (const Revision& revision : revisions) submit_revision(work, problem, choice, {&revision, 1});
      } else {
        const auto named = std::ranges::find(revisions.rbegin(), revisions.rend(), false, &Revision::is_unnamed);
        submit_revision(work, problem, choice, {named.base() - 1, revisions.end()});
      }
    } catch (const InputError& error) {
      refuse(work.hand_in, start, error.what(), problem);
    } catch (const fs::filesystem_error& error) {
      refuse(work.hand_in, start, error.code().message(), problem);
    }
  }

  // The first of these. The others become its rivals.
  void submit_revision(Work& work, const std::string& problem, const Choice& choice,
                       std::span<const Revision> revisions) {
    const Revision& revision = revisions.front();
    const HandIn& hand_in = work.hand_in;
    const HandedFile& start = *choice.chosen->start;
    const ProblemName& known = *std::ranges::find(course_.problems, problem, &ProblemName::name);
    Submission submission = submission_of(hand_in, problem, start, revision, choice.explanation);
    if (start.node->outputs) {
      submission.snapshot = start.node->outputs;
      if (!submission.snapshot->fault.empty()) throw InputError(submission.snapshot->fault);
    } else {
      const HandedFiles own = work.contents.fill(*choice.chosen, revision, known, submission);
      work.settled.insert(own.begin(), own.end());
      add_rivals(work, known, choice, revisions, submission);
    }
    record(hand_in).submitted.insert(problem);
    if (!choice.chosen->problems.empty()) {
      ++named_;
    } else if (!choice.chosen->file.says_main && choice.passed_over.empty() &&
               hand_in.contestant != start.path.stem()) {
      unnamed_.push_back(collected_.submissions.size());
    }
    collected_.submissions.push_back(std::move(submission));
  }

  const Course& course_;
  Collected& collected_;
  bool all_attempts_;
  std::vector<std::string> names_;
  std::map<Person, Record> records_;
  std::size_t named_ = 0;
  std::vector<std::size_t> unnamed_;  // into the submissions
};

}  // namespace

Collected collect_submissions(const std::vector<fs::path>& paths, const std::vector<ProblemName>& problems,
                              const Languages& languages, const std::string& encoding, Attempts attempts,
                              const std::vector<NamePattern>& patterns) {
  Scanner scanner{languages, encoding, std::ranges::any_of(problems, takes_outputs)};
  const Course course{problems, scanner, patterns};
  std::list<Node> roots;
  std::vector<HandIn> hand_ins;
  std::set<fs::path> taken;  // as parts of the programs that were named
  for (const fs::path& path : paths) {
    Node& root = roots.emplace_back(scanner.scan(path));
    if (scanner.keeps_data) bundle_outputs(root, problems);
  }
  // A program that is named is graded by itself. It is part of another only beside main.py or the like, whose folder is
  // one person's.
  std::set<fs::path> programs;
  for (const Node& root : roots) {
    if (root.kind == Node::Kind::source && root.outline.can_start) programs.insert(fs::weakly_canonical(root.location));
  }
  for (Node& root : roots) {
    const auto is_program = [&](const Node& named) { return programs.contains(named.location); };
    if (!parse_name(fs::path(root.name).stem().native(), problems).is_anonymous())
      std::erase_if(root.beside, is_program);
    for (const Node& named : root.beside) {
      if (!is_program(named)) taken.insert(named.location);
    }
  }
  for (const Node& root : roots) {
    if (!root.is_folder() && taken.contains(fs::weakly_canonical(root.location))) continue;
    const std::size_t before = hand_ins.size();
    find_hand_ins(root, course, hand_ins);
    for (std::size_t index = before; index < hand_ins.size(); ++index) hand_ins[index].source = root.shown;
  }
  hand_ins = join_by_id(std::move(hand_ins), attempts == Attempts::latest);
  for (HandIn& hand_in : hand_ins) {
    hand_in.doubt = place_later_uploads(hand_in.files);
    number_attempts(hand_in.files);
  }
  tell_apart(hand_ins, course);

  Collected collected;
  collected.junk = scanner.junk;
  collected.storage = std::move(scanner.storage);
  Collector collector(course, collected, attempts == Attempts::all);
  for (const HandIn& hand_in : hand_ins) collector.take(hand_in);
  collector.note_odd_names();
  collector.list_missing();
  return collected;
}

}  // namespace gavel

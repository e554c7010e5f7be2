#include "runner/intake/intake.hpp"

#include <algorithm>
#include <array>
#include <list>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/intake/file_kinds.hpp"
#include "runner/intake/layout.hpp"
#include "runner/intake/outputs.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostReasons = 3;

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
    for (HandIn* hand_in : claimants) hand_in->id = hand_in->home;
  }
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
    std::set<const HandedFile*> settled;
    for (const auto& [problem, candidates] : candidates_of(hand_in, course_)) {
      if (problem.empty()) {
        for (const Candidate& candidate : candidates) refuse(hand_in, candidate.start(), why_no_problem(candidate), "");
      } else {
        take_for(hand_in, problem, choose(candidates), settled);
      }
      for (const Candidate& candidate : candidates) settled.insert(&candidate.start());
    }
    for (const HandedFile& file : hand_in.files) {
      if (!settled.contains(&file)) explain(hand_in, file);
    }
  }

  // With one problem, any lone program is taken for it. Where most are named after it, that may be a mistake.
  void note_odd_names() {
    if (2 * named_ <= collected_.submissions.size()) return;
    for (const std::size_t index : unnamed_) {
      Submission& submission = collected_.submissions[index];
      submission.notes.push_back("not named after " + submission.problem + ", but the only program handed in");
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

  void take_for(const HandIn& hand_in, const std::string& problem, Choice choice,
                std::set<const HandedFile*>& settled) {
    if (!all_attempts_ || choice.chosen == nullptr) choice.earlier.clear();
    for (const Candidate* attempt : choice.earlier) submit(hand_in, problem, {attempt}, settled);
    if (choice.chosen == nullptr) {
      record(hand_in).reasons[problem].push_back(choice.explanation);
      record(hand_in).ambiguous.insert(problem);
    } else {
      submit(hand_in, problem, choice, settled);
    }
    for (const auto& [candidate, reason] : choice.passed_over) {
      if (!settled.contains(candidate->program.start)) list(hand_in, candidate->start(), reason);
    }
  }

  Record& record(const HandIn& hand_in) { return records_[{hand_in.contestant, hand_in.id}]; }

  void list(const HandIn& hand_in, const HandedFile& file, const std::string& reason) {
    collected_.unmatched.push_back({file.node->shown, reason, hand_in.contestant, hand_in.id});
  }

  void refuse(const HandIn& hand_in, const HandedFile& file, const std::string& reason, const std::string& problem) {
    list(hand_in, file, reason);
    record(hand_in).reasons[problem].push_back(file.path.native() + ": " + reason);
  }

  std::string why_no_problem(const Candidate& candidate) const {
    if (!candidate.problems.empty()) return "ambiguous: its name matches " + join(candidate.problems, " and ");
    const auto close = closest(to_lower(candidate.start().path.stem().native()), names_);
    return "its name matches no problem" + (close ? " (is it meant for " + *close + "?)" : "");
  }

  void explain(const HandIn& hand_in, const HandedFile& file) {
    if (!file.remark.empty()) return list(hand_in, file, file.remark);
    if (file.node->is_folder()) return list(hand_in, file, "a folder outside source/");
    if (file.node->kind == Node::Kind::source) return list(hand_in, file, "part of a program that is not graded");
    const NotASource kind = explain_file(*file.node, file.path.filename(), course_.scanner.languages);
    const std::vector<std::string> named = describe({&file}, course_.problems).problems;
    if (kind.meant_as_one || !file.node->fault.empty())
      return refuse(hand_in, file, kind.reason, named.size() == 1 ? named[0] : hand_in.problem);
    list(hand_in, file, kind.reason);
    record(hand_in).other_files.push_back(file.path.native() + ": " + kind.reason);
  }

  void submit(const HandIn& hand_in, const std::string& problem, const Choice& choice,
              std::set<const HandedFile*>& settled) {
    const HandedProgram& program = choice.chosen->program;
    const ProblemName& known = *std::ranges::find(course_.problems, problem, &ProblemName::name);
    settled.insert(program.start);
    const Node& start = *program.start->node;
    if (start.outputs && !start.outputs->fault.empty())
      return refuse(hand_in, *program.start, start.outputs->fault, problem);
    Submission submission{.contestant = hand_in.contestant,
                          .id = hand_in.id,
                          .problem = problem,
                          .path = start.shown,
                          .location = start.location,
                          .encoding = course_.scanner.encoding,
                          .handed_in = program.start->handed_in,
                          .flagged_late = program.start->late};
    submission.notes = {hand_in.note, choice.explanation, program.start->late ? "handed in late" : ""};
    std::erase(submission.notes, "");
    try {
      const std::vector<const HandedFile*> more = known.harnesses.empty() && !start.outputs
                                                      ? build_files(program, hand_in.files, known.build_command)
                                                      : std::vector<const HandedFile*>();
      if (!program.helpers.empty() || !more.empty() || !program.start->is_source()) gather(program, more, submission);
      settled.insert(program.helpers.begin(), program.helpers.end());
      settled.insert(more.begin(), more.end());
    } catch (const InputError& error) {
      return refuse(hand_in, *program.start, error.what(), problem);
    } catch (const fs::filesystem_error& error) {
      return refuse(hand_in, *program.start, error.code().message(), problem);
    }
    submission.snapshot = start.outputs ? start.outputs : take_snapshot(submission.location, known.largest_source);
    record(hand_in).submitted.insert(problem);
    if (!choice.chosen->problems.empty()) {
      ++named_;
    } else if (!choice.chosen->file.says_main && choice.passed_over.empty() &&
               hand_in.contestant != program.start->path.stem()) {
      unnamed_.push_back(collected_.submissions.size());
    }
    collected_.submissions.push_back(std::move(submission));
  }

  void gather(const HandedProgram& program, const std::vector<const HandedFile*>& more, Submission& submission) {
    const Language& language = *program.language;
    submission.location = collected_.storage.emplace_back().path();
    HandedProgram whole = program;
    whole.helpers.insert(whole.helpers.end(), more.begin(), more.end());
    const std::vector<std::string> copied = copy_program(whole, submission.location, submission.encoding);
    const std::string& entry = copied.front();
    submission.unlinked = {copied.end() - std::ssize(more), copied.end()};
    // Its first line may name a dialect.
    const std::string start = read_start(open_file(submission.location / entry).get(), kib(1));
    const Language* named = course_.scanner.languages.of_file(program.start->node->name, start);
    submission.language = named != nullptr && named->counts_as(language.id) ? named->id : language.id;
    if (!language.entry_is_class) submission.entry = entry;
    std::vector<std::string> names;
    names.reserve(program.helpers.size());
    for (const HandedFile* helper : program.helpers) names.push_back(helper->path.filename());
    if (!names.empty()) submission.notes.push_back("built with " + join(names, ", "));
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
                              const Languages& languages, const std::string& encoding, Attempts attempts) {
  Scanner scanner{languages, encoding, std::ranges::any_of(problems, takes_outputs)};
  const Course course{problems, scanner};
  std::list<Node> roots;
  std::vector<HandIn> hand_ins;
  std::set<fs::path> taken;  // as parts of the programs that were named
  for (const fs::path& path : paths) {
    Node& root = roots.emplace_back(scanner.scan(path));
    if (scanner.keeps_data) bundle_outputs(root, problems);
    for (const Node& header : root.beside) taken.insert(header.location);
  }
  for (const Node& root : roots) {
    if (!root.is_folder() && taken.contains(fs::weakly_canonical(root.location))) continue;
    const std::size_t before = hand_ins.size();
    find_hand_ins(root, course, hand_ins);
    for (std::size_t index = before; index < hand_ins.size(); ++index) hand_ins[index].source = root.shown;
  }
  hand_ins = join_by_id(std::move(hand_ins), attempts == Attempts::latest);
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

#include "runner/classroom/intake/submission_files.hpp"

#include <algorithm>
#include <climits>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/classroom/intake/file_kinds.hpp"
#include "runner/program/source/python_names.hpp"
#include "runner/program/source/source.hpp"

namespace gavel {
namespace {

// More than this of a hand-in's data is kept only where a source names it.
constexpr Bytes kMostUnnamedData = mib(1);
constexpr std::size_t kMostNamed = 8;

bool is_code(const HandedFile& file) { return file.node->kind != Node::Kind::other || is_build_file(file.path); }

Bytes size_of(const HandedFile& file) { return {fs::file_size(file.node->location)}; }

// How many folders their paths share.
std::ptrdiff_t nearness(const HandedFile& a, const HandedFile& b) {
  const fs::path first = a.path.parent_path();
  const fs::path second = b.path.parent_path();
  return std::distance(first.begin(), std::mismatch(first.begin(), first.end(), second.begin(), second.end()).first);
}

// A problem may lie within what is given as a hand-in, and its answers and solutions are not the student's. A program
// within the problem's folder keeps its own subfolder, or at the top the code beside it.
bool belongs_to_a_problem(const HandedFile& file, const fs::path& home, const std::vector<ProblemName>& problems) {
  const fs::path place = fs::weakly_canonical(file.node->shown);
  return std::ranges::any_of(problems, [&](const ProblemName& problem) {
    if (problem.folder.empty() || !is_within(place, problem.folder)) return false;
    if (home == problem.folder) return !is_code(file);
    return !is_within(home, problem.folder) || (!is_code(file) && !is_within(place, home));
  });
}

bool is_compiled_with(const HandedFile& file, const Language& language) {
  const Language* own = file.node->language;
  const auto says_test = [](const fs::path& part) { return is_test_name(part.stem().native()); };
  return (own == &language || is_taken_by_cpp(own, language)) && !file.can_start() &&
         std::none_of(file.path.begin(), file.path.end(), says_test);
}

// An earlier attempt supplies only what a later one lacks, and the language's library is never lacking.
bool would_hide_library(const HandedFile& file, const HandedFile& start) {
  static const std::vector<std::string> headers = split_words(
      "assert complex ctype errno fcntl fenv float inttypes limits locale malloc math memory pthread regex search "
      "setjmp signal stdarg stdbool stddef stdint stdio stdlib string strings threads time unistd wchar wctype");
  if (file.attempt >= start.attempt) return false;
  if (file.path.extension() == ".h") return std::ranges::count(headers, file.path.stem().native()) > 0;
  const fs::path folder = start.path.parent_path();
  return is_python(file.node->language) && is_within(file.path, folder) && file.path != start.path &&
         is_python_library(file.path.lexically_relative(folder).begin()->stem());
}

// Leaves out the likes of "stack - Copy.c", stack2.c and starter/stack.c, beside stack.c. Beside stack_final.c, either
// could be meant, so both stay and the build says whether they clash.
void sort_out_copies(const std::vector<Candidate>& namesakes, const HandedFile& start, HandedFiles& parts,
                     HandedFiles& copies) {
  const auto merit = [&](const Candidate& one) {
    const bool is_plain = one.file.version.empty() && !one.says_attempt;
    const bool says_later = one.says_attempt && one.version > std::vector<long>{0};
    const bool is_beside = one.start->path.parent_path() == start.path.parent_path();
    return std::tuple(is_plain || says_later, is_beside, nearness(*one.start, start));
  };
  const auto best = merit(std::ranges::max(namesakes, {}, merit));
  for (const Candidate& one : namesakes) (merit(one) == best ? parts : copies).push_back(one.start);
}

std::shared_ptr<const Snapshot> snapshot_of(const HandedFiles& files, const fs::path& root, Bytes limit) {
  Snapshot all;
  for (const HandedFile* file : files) all.size = all.size + size_of(*file);
  if (files.size() > 1 && all.size > kLargestProgram)
    throw InputError("its files hold more than " + to_text(kLargestProgram));
  for (const HandedFile* file : files) {
    const fs::path name = file->path.lexically_relative(root);
    const auto is_too_long = [](const fs::path& part) { return part.native().size() > NAME_MAX; };
    if (name.native().size() >= PATH_MAX / 2 || std::ranges::any_of(name, is_too_long))
      throw InputError("the name of " + file->node->name + " is too long");
    Snapshot one = *take_snapshot(file->node->location, all.size > limit ? Bytes() : limit);
    if (!one.fault.empty()) return std::make_shared<const Snapshot>(std::move(one));
    one.files[0].name = name;
    one.files[0].executable = is_executable(file->node->location);
    all.files.push_back(std::move(one.files[0]));
  }
  std::ranges::sort(all.files, natural_less, &SourceFile::name);
  return std::make_shared<const Snapshot>(std::move(all));
}

void add_notes(const HandedFiles& own, std::vector<std::string>& notes) {
  std::vector<std::string> names;
  for (const HandedFile* file : own) {
    if (file != own.front() && names.size() < kMostNamed)
      names.push_back(file->path.lexically_relative(own.front()->path.parent_path()));
    // Canvas numbers a name that is uploaded again.
    if (file->upload > 0 && !file->node->name.ends_with(file->path.filename().native()))
      notes.push_back(file->node->name + " is taken as " + file->path.filename().native());
  }
  if (names.size() + 1 < own.size()) names.push_back("and " + plural(own.size() - 1 - names.size(), "more file"));
  if (!names.empty()) notes.push_back("built with " + join(names, ", "));
}

}  // namespace

Contents::Contents(const HandIn& hand_in, HandedFiles entries, const Course& course)
    : hand_in_(hand_in), entries_(std::move(entries)), course_(course), mentions_(hand_in.files) {}

// Of several uploads of one name the last counts, and an attempt keeps what it needs of earlier ones.
HandedFiles Contents::latest_files(const HandedFile& start, const Revision& revision) const {
  const fs::path home = fs::weakly_canonical(start.node->shown).parent_path();
  std::map<fs::path, const HandedFile*> latest;
  for (const HandedFile& file : hand_in_.files) {
    if (!file.node->fault.empty() || !file.remark.empty() || file.node->outputs || file.attempt > revision.attempt)
      continue;
    if (belongs_to_a_problem(file, home, course_.problems)) continue;
    if (!revision.hides_library && would_hide_library(file, start)) continue;
    const HandedFile*& kept = latest[file.path];
    if (kept == nullptr || std::pair(kept->handed_in, kept->upload) < std::pair(file.handed_in, file.upload))
      kept = &file;
  }
  HandedFiles files;
  for (const auto& [path, file] : latest) {
    if (std::none_of(path.begin(), --path.end(),
                     [&, above = fs::path()](const fs::path& part) mutable { return latest.contains(above /= part); }))
      files.push_back(file);
  }
  return files;
}

Contents::Attempt& Contents::attempt_of(const HandedFile& start, const Revision& revision) {
  const std::tuple key(start.attempt, revision.attempt, revision.hides_library);
  if (attempts_.contains(key)) return attempts_.at(key);
  Attempt attempt;
  HandedFiles data;
  for (const HandedFile* file : latest_files(start, revision)) {
    if (is_file(file->node->location)) (is_code(*file) ? attempt.files : data).push_back(file);
  }
  std::string code;
  std::set<const HandedFile*> included;
  for (const HandedFile* file : data.empty() ? HandedFiles() : attempt.files) {
    code += read_start(open_file(file->node->location).get(), mib(1));
    for (const HandedFile* named : mentions_.named_by(*file)) included.insert(named);
  }
  std::ranges::stable_sort(data, {}, [](const HandedFile* file) { return size_of(*file); });
  Bytes unnamed;
  for (const HandedFile* file : data) {
    const Keep keep = explain_file(*file->node, file->path.filename(), course_.scanner.languages).keep;
    if (keep == Keep::always) unnamed = unnamed + size_of(*file);
    const bool is_named =
        included.contains(file) || (keep != Keep::never && contains(code, file->path.filename().native()));
    if (is_named || (keep == Keep::always && unnamed <= kMostUnnamedData)) attempt.files.push_back(file);
  }
  std::vector<fs::path> paths{start.path};
  for (const HandedFile* file : attempt.files) paths.push_back(file->path);
  attempt.root = common_folder(paths);
  return attempts_[key] = std::move(attempt);
}

// The files that `gcc *.c`, or its like, would be meant to take. If one is missed, the build finds that out.
HandedFiles Contents::parts_of(const Candidate& entry, const Attempt& attempt, HandedFiles& copies) const {
  const HandedFile& start = *entry.start;
  HandedFiles parts;
  std::map<std::string, std::vector<Candidate>> by_name;
  for (const HandedFile* file : attempt.files) {
    if (file->handed_in < start.handed_in) continue;
    if (is_build_file(file->path) && is_c_family(entry.language) && is_within(start.path, file->path.parent_path()))
      parts.push_back(file);
    const auto is_nearer = [&](const HandedFile* other) {
      return other == file || nearness(*file, *other) > nearness(*file, start);
    };
    if (!is_compiled_with(*file, *entry.language) || std::ranges::any_of(entries_, is_nearer)) continue;
    Candidate part = describe(*file, course_.problems);
    by_name[part.file.rest + join(part.file.problems, "")].push_back(std::move(part));
  }
  for (const auto& [name, namesakes] : by_name) sort_out_copies(namesakes, start, parts, copies);
  return parts;
}

HandedFiles Contents::own_files(const Candidate& entry, const Attempt& attempt) const {
  HandedFiles starts = entry.parts;
  starts.insert(starts.begin(), entry.start);
  HandedFiles copies;
  std::ranges::copy(parts_of(entry, attempt, copies), std::back_inserter(starts));
  // Only the start may be an earlier upload.
  std::set<const HandedFile*> left(attempt.files.begin(), attempt.files.end());
  std::erase_if(left, [&](const HandedFile* file) { return file->path == entry.start->path; });
  for (const HandedFile* copy : copies) {
    if (std::ranges::count(entry.parts, copy) == 0) left.erase(copy);
  }
  HandedFiles own{entry.start};
  for (const HandedFile* start : starts) {
    if (start != entry.start && !left.contains(start)) continue;
    for (const HandedFile* file : mentions_.reached_from(*start)) {
      if (left.erase(file) > 0) own.push_back(file);
    }
  }
  return own;
}

std::vector<Revision> Contents::revisions_of(const Candidate& entry, std::size_t until) {
  const HandedFile& start = *entry.start;
  if (start.node->outputs) return {{start.attempt, &start}};
  until = std::min(until, std::ranges::max(hand_in_.files, {}, &HandedFile::attempt).attempt + 1);
  // Where the platform keeps attempts apart, one that holds a program is meant for that program.
  for (const HandedFile* other : entries_) {
    const bool has_problem = !hand_in_.problem.empty() || !describe(*other, course_.problems).problems.empty();
    if (other->handed_in > start.handed_in && (has_problem || other->path == start.path))
      until = std::min(until, other->attempt);
  }
  std::vector<Revision> revisions{{start.attempt, &start}};
  for (std::size_t number = start.attempt + 1; number < until; ++number) {
    const Attempt& attempt = attempt_of(start, {number});
    const HandedFiles named = mentions_.reached_from(start);
    const auto changed = std::ranges::find_if(attempt.files, [&](const HandedFile* file) {
      return file->attempt == number && std::ranges::count(named, file) > 0;
    });
    const auto other = std::ranges::find(attempt.files, number, &HandedFile::attempt);
    const auto time_of = [](const HandedFile* file) { return std::pair(file->handed_in, file->late); };
    if (changed != attempt.files.end()) {
      revisions.push_back({.newest = *changed});
    } else if (other != attempt.files.end() && time_of(*other) != time_of(revisions.back().newest)) {
      revisions.push_back({.newest = *other, .is_unnamed = true});
    }
    revisions.back().attempt = number;
  }
  return revisions;
}

bool Contents::could_hide_library(const HandedFile& start, const Revision& revision) const {
  return start.attempt > 0 &&
         latest_files(start, revision) != latest_files(start, {.attempt = revision.attempt, .hides_library = true});
}

std::vector<fs::path> Contents::other_working_folders(const Candidate& entry, const Revision& revision) {
  const auto is_read_at_run_time = [&](const HandedFile* file) {
    return file != entry.start && (!is_code(*file) || entry.language->is_script());
  };
  std::vector<fs::path> folders;
  if (std::ranges::none_of(attempt_of(*entry.start, revision).files, is_read_at_run_time)) return folders;
  for (fs::path folder = entry.start->path.parent_path(); !folder.empty();) {
    folder = folder.parent_path();
    folders.push_back(folder);
  }
  return folders;
}

HandedFiles Contents::other_starts(const HandedFile& start, const Revision& revision) {
  HandedFiles files = attempt_of(start, revision).files;
  std::erase_if(files, [&](const HandedFile* file) {
    return !file->can_start() || std::ranges::count(entries_, file) > 0 || file->handed_in < start.handed_in;
  });
  return files;
}

HandedFiles Contents::fill(const Candidate& entry, const Revision& revision, const ProblemName& problem,
                           Submission& submission) {
  Attempt& attempt = attempt_of(*entry.start, revision);
  fs::path root = attempt.root;
  if (const std::optional<fs::path>& working = revision.working_folder) {
    if (is_within(root, *working)) root = *working;
    submission.working_folder = *working == root ? fs::path() : working->lexically_relative(root);
    submission.notes.push_back("run from " + (working->empty() ? "the top of the hand-in" : working->string()));
  }
  if (attempt.files.size() > 1) {
    std::shared_ptr<const Snapshot>& all = attempt.snapshots[root];
    if (!all) all = snapshot_of(attempt.files, root, kLargestProgram);
    submission.hand_in = all;
  }
  given_.insert(attempt.files.begin(), attempt.files.end());
  HandedFiles own = own_files(entry, attempt);
  submission.snapshot = snapshot_of(own, root, problem.largest_source);
  submission.entry = entry.start->path.lexically_relative(root);
  // Its first line may name a dialect.
  const std::string first = read_start(open_file(entry.start->node->location).get(), kib(1));
  const Language* named = course_.scanner.languages.of_file(entry.start->path, first);
  submission.language = (named != nullptr ? named : entry.language)->id;
  if (revision.newest->attempt > entry.start->attempt)
    submission.notes.push_back(revision.newest->path.native() + " is from a later attempt than " +
                               entry.start->path.native());
  add_notes(own, submission.notes);
  return own;
}

}  // namespace gavel

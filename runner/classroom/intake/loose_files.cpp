#include "runner/classroom/intake/loose_files.hpp"

#include <algorithm>
#include <set>

#include "runner/base/archive.hpp"
#include "runner/base/text.hpp"
#include "runner/classroom/intake/entry_points.hpp"
#include "runner/classroom/intake/file_kinds.hpp"

namespace gavel {
namespace {

bool has_any_harness(const Course& course) {
  return std::ranges::any_of(course.problems, [](const ProblemName& problem) { return !problem.harnesses.empty(); });
}

// Whether a file's problem can be told without its name: by its place, or by what it defines.
bool needs_no_name(const Surroundings& context, const Course& course) {
  return !context.problem.empty() || has_any_harness(course);
}

// For a harness, a header may be the whole solution.
bool is_called_header(const Node& file, const Course& course) {
  return file.kind == Node::Kind::header && has_any_harness(course) &&
         !candidates_of({.files = {{&file, file.name}}}, course).empty();
}

bool names_no_author(const std::string& stem, const Course& course) {
  return parse_name(stem, course.problems).is_just_problem() || to_lower(stem) == "main";
}

std::string author_of(const std::string& stem, const Surroundings& context, const Course& course) {
  return names_no_author(stem, course) ? context.owner : context.prefix + person_named(stem, course);
}

HandIn empty_hand_in(const std::string& contestant, const Node& home, const std::string& layout,
                     const Surroundings& context) {
  return {
      .contestant = contestant, .home = home.shown, .layout = layout, .problem = context.problem, .note = context.note};
}

// Loose files belong together only where none could be another person's. Each program is named "main" or after its
// problem, or there is just one. In that case, and where a harness stands in for main functions, the programs must also
// name all the other sources or their headers.
bool are_one_persons(const std::vector<Candidate>& entries, const std::vector<HandedFile>& files,
                     const Mentions& mentions, bool has_harness) {
  const auto is_unsigned = [](const Candidate& one) {
    return one.file.is_anonymous() && (one.file.version.empty() || one.says_attempt);
  };
  const auto is_unsigned_or_test = [&](const Candidate& one) { return is_unsigned(one) || is_unit_test(*one.start); };
  const bool are_unsigned =
      std::ranges::any_of(entries, is_unsigned) && std::ranges::all_of(entries, is_unsigned_or_test);
  if (are_unsigned && !has_harness) return true;
  if (!are_unsigned && (entries.size() != 1 || std::ranges::count_if(files, &HandedFile::is_source) == 1)) return false;
  std::set<fs::path> stems;
  for (const Candidate& entry : entries) {
    for (const HandedFile* file : mentions.reached_from(*entry.start)) stems.insert(file->path.stem());
  }
  return std::ranges::all_of(
      files, [&](const HandedFile& file) { return !file.is_source() || stems.contains(file.path.stem()); });
}

std::vector<HandIn> loose_programs(const std::vector<HandedFile>& files, const Surroundings& context, bool nothing_else,
                                   const Course& course) {
  const Mentions mentions(files);
  const std::vector<Candidate> entries = find_entries(files, course.problems);
  if (are_one_persons(entries, files, mentions, has_any_harness(course))) {
    const bool has_problem = needs_no_name(context, course) || !entries[0].problems.empty() || entries.size() > 1;
    const std::string name =
        entries.size() == 1 ? author_of(entries[0].start->path.stem(), context, course) : context.owner;
    HandIn hand_in = empty_hand_in(has_problem ? name : "", *entries[0].start->node, "loose files", context);
    for (const HandedFile& file : files) {
      // Beside other people's work, what is no code may be the teacher's.
      if (nothing_else || file.node->kind != Node::Kind::other) hand_in.files.push_back(file);
      const std::string stem = file.path.stem();
      if (file.node->kind != Node::Kind::other && !names_no_author(stem, course))
        hand_in.possible_authors.push_back(author_of(stem, context, course));
    }
    return {std::move(hand_in)};
  }
  std::vector<HandIn> hand_ins;
  for (const HandedFile& start : files) {
    if (!start.is_source()) continue;
    const std::string stem = start.path.stem();
    const bool has_problem = needs_no_name(context, course) || !parse_name(stem, course.problems).problems.empty();
    hand_ins.push_back(
        empty_hand_in(has_problem ? author_of(stem, context, course) : "", *start.node, "loose files", context));
    // "import bob" must not take bob.py.
    for (const HandedFile* file : mentions.reached_from(start)) {
      if (file == &start || !file->is_source()) hand_ins.back().files.push_back(*file);
    }
  }
  return hand_ins;
}

}  // namespace

HandIn read_named_file(const Node& file, const Surroundings& context, const Course& course) {
  const std::string stem = fs::path(file.name).stem();
  const std::string contestant = names_no_author(stem, course) && !context.owner.empty() ? context.owner : stem;
  const bool is_program = file.kind == Node::Kind::source || is_called_header(file, course);
  HandIn hand_in = empty_hand_in(is_program ? contestant : "", file, "files", context);
  hand_in.files = {{&file, file.name}};
  for (const Node& named : file.beside) hand_in.files.push_back({&named, named.name});
  return hand_in;
}

std::vector<HandIn> read_loose_files(const Nodes& nodes, const Surroundings& context, bool nothing_else,
                                     const Course& course) {
  std::vector<HandedFile> files;
  for (const Node* node : nodes) files.push_back({node, node->name});
  std::vector<HandIn> hand_ins = loose_programs(files, context, nothing_else, course);
  std::set<const Node*> taken;
  for (const HandIn& hand_in : hand_ins) {
    for (const HandedFile& file : hand_in.files) taken.insert(file.node);
  }
  for (const HandedFile& file : files) {
    if (taken.contains(file.node)) continue;
    const NotASource kind = explain_file(*file.node, file.path, course.scanner.languages);
    const bool personal =
        is_called_header(*file.node, course) || (kind.meant_as_one && (nothing_else || is_archive_name(file.path)));
    hand_ins.push_back(empty_hand_in(personal ? author_of(kind.stem, context, course) : "", *file.node, "", context));
    hand_ins.back().files = {file};
  }
  return hand_ins;
}

}  // namespace gavel

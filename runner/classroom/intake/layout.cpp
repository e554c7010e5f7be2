#include "runner/classroom/intake/layout.hpp"

#include <algorithm>

#include "runner/base/archive.hpp"
#include "runner/base/text.hpp"
#include "runner/classroom/intake/entry_points.hpp"
#include "runner/classroom/intake/file_kinds.hpp"
#include "runner/classroom/intake/harness_targets.hpp"
#include "runner/classroom/intake/lms_exports.hpp"
#include "runner/classroom/intake/loose_files.hpp"
#include "runner/classroom/intake/outputs.hpp"
#include "runner/classroom/intake/sections.hpp"

namespace gavel {
namespace {

bool is_verdict_folder(const std::string& name) {
  static const std::set<std::string> names{"accepted",       "wrong_answer",  "time_limit_exceeded",
                                           "run_time_error", "compile_error", "partially_accepted",
                                           "rejected",       "brute_force",   "memory_limit_exceeded"};
  return names.contains(name);
}

bool has_subfolders(const Node& folder) { return std::ranges::any_of(folder.children, &Node::is_folder); }

bool holds_source(const Node& node) {
  return node.kind == Node::Kind::source || std::ranges::any_of(node.children, holds_source);
}

class Layout {
 public:
  Layout(const Course& course, std::vector<HandIn>& hand_ins) : course_(course), hand_ins_(hand_ins) {}

  void read_root(const Node& root) {
    Surroundings context{.problem = course_.problems.size() == 1 ? course_.problems[0].name : ""};
    // "alice/pusher/main.cpp" is alice's, however much of that path was typed.
    const fs::path parent = fs::absolute(root.location / "").lexically_normal().parent_path().parent_path();
    for (const fs::path& folder : {parent.parent_path(), parent}) {
      context = inside(decode_name(folder.filename().native(), course_.scanner.encoding), context);
    }
    if (course_.problems.size() > 1 && (root.is_folder() || !parse(parent.filename()).is_just_problem()))
      context.problem.clear();
    if (root.is_folder()) return read_level(root, inside(root.name, context));
    hand_ins_.push_back(read_named_file(root, context, course_));
  }

 private:
  NameParts parse(const std::string& name) const { return parse_name(name, course_.problems); }

  Surroundings inside(const std::string& folder, Surroundings context) const {
    const NameParts parts = parse(folder);
    if (parts.is_just_problem() || names_problem_plainly(parts)) context.problem = parts.problems[0];
    if (context.owner.empty() || (!parts.is_just_problem() && !is_project_folder(folder))) context.owner = folder;
    return context;
  }

  HandIn as_hand_in(const Node& folder, const Surroundings& context) const {
    HandIn hand_in{.contestant = context.prefix + folder.name,
                   .home = folder.shown,
                   .layout = "a folder for each contestant",
                   .problem = context.problem,
                   .note = context.note};
    add_files(folder, {}, hand_in.files);
    // Its name says the problem only if the files do not: "Li A/b.cpp" is by Li A.
    if (const NameParts parts = parse(folder.name); parts.problems.size() == 1 && hand_in.problem.empty()) {
      const auto candidates = candidates_of(hand_in, course_);
      if (names_problem_plainly(parts) || (candidates.size() == 1 && candidates.contains(""))) {
        hand_in.problem = parts.problems[0];
        hand_in.contestant = context.prefix + person_named(folder.name, course_);
      }
    }
    return hand_in;
  }

  void read_level(const Node& level, const Surroundings& context) {
    const auto source = std::ranges::find(level.children, "source", &Node::name);
    const bool is_noip = source != level.children.end() && has_subfolders(*source) &&
                         std::ranges::none_of(level.children, [](const Node& node) {
                           return node.name != "source" && node.name != "data" && holds_source(node);
                         });
    if (is_noip) return read_noip(level, *source, context);

    const Platform platform(level, course_);
    Nodes folders;
    Nodes files;
    bool has_others = false;
    for (const Node& node : level.children) {
      if (add_named(platform.hand_ins_of(node), context)) {
        has_others = true;
      } else if (!node.is_folder()) {
        files.push_back(&node);
      } else if (is_export(node) || parse(node.name).is_just_problem()) {
        read_level(node, inside(node.name, context));
      } else {
        folders.push_back(&node);
      }
    }
    if (folders.size() + files.size() == level.children.size() && is_project(level, context)) {
      hand_ins_.push_back(as_hand_in(level, context));
      hand_ins_.back().contestant = context.owner;
      return;
    }
    const bool alone = folders.size() == 1 && !has_others &&
                       std::ranges::none_of(files, [](const Node* file) { return holds_source(*file); });
    if (alone && is_wrapper(*folders[0], level, context)) {
      read_level(*folders[0], inside(folders[0]->name, context));
    } else {
      read_folders(folders, context);
    }
    add_loose_files(files, context, folders.empty() && !has_others);
  }

  void read_noip(const Node& level, const Node& source, const Surroundings& context) {
    Nodes folders;
    Nodes files;
    for (const Node& node : source.children) (node.is_folder() ? folders : files).push_back(&node);
    read_folders(folders, context);
    add_loose_files(files, context, false);
    for (const Node& node : level.children) {
      if (&node != &source) hand_ins_.push_back({.home = node.shown, .files = {{&node, node.name}}});
    }
  }

  bool add_named(std::vector<HandIn> named, const Surroundings& context) {
    for (HandIn& hand_in : named) {
      if (!context.problem.empty()) hand_in.problem = context.problem;
      hand_ins_.push_back(std::move(hand_in));
    }
    return !named.empty();
  }

  bool is_collection(const HandIn& hand_in) const {
    return std::ranges::any_of(candidates_of(hand_in, course_),
                               [](const auto& entry) { return !entry.first.empty() && are_independent(entry.second); });
  }

  bool has_anonymous_program(const HandIn& hand_in) const {
    return std::ranges::any_of(candidates_of(hand_in, course_), [](const auto& entry) {
      return std::ranges::any_of(entry.second, [](const Candidate& one) { return one.file.is_anonymous(); });
    });
  }

  // The top folders in which a program starts, or which hold what somebody meant as one, such as sum.docx.
  std::set<fs::path> folders_with_work(const HandIn& whole) const {
    std::set<fs::path> folders;
    for (const auto& [problem, candidates] : candidates_of(whole, course_)) {
      for (const Candidate& candidate : candidates) folders.insert(*candidate.start->path.begin());
    }
    for (const HandedFile& file : whole.files) {
      if (file.node->kind != Node::Kind::other) continue;
      const NotASource kind = explain_file(*file.node, file.path.filename(), course_.scanner.languages);
      if (kind.keep != Keep::never && (kind.meant_as_one || parse(kind.stem).is_anonymous()))
        folders.insert(*file.path.begin());
    }
    return folders;
  }

  // One person's "src" and "include", Makefile, or a program called "main" with its packages and data.
  bool is_project(const Node& level, const Surroundings& context) const {
    const auto is_own = [&](const Node& node) {
      return node.kind == Node::Kind::source && parse(fs::path(node.name).stem()).is_anonymous();
    };
    const bool has_own = has_subfolders(level) && std::ranges::any_of(level.children, is_own);
    const std::set<fs::path> others = has_own ? folders_with_work(as_hand_in(level, context)) : std::set<fs::path>();
    const auto belongs = [&](const Node& node) {
      if (!node.is_folder()) return is_build_file(node.name);
      return is_project_folder(node.name) || (has_own && !node.children.empty() && !others.contains(node.name));
    };
    const auto is_foreign = [&](const Node& node) {
      return node.is_folder() && !belongs(node) && (holds_source(node) || others.contains(node.name));
    };
    if (std::ranges::none_of(level.children, belongs) || std::ranges::any_of(level.children, is_foreign)) return false;
    const auto is_someones = [&](const Node& node) {
      const std::string stem = fs::path(node.name).stem();
      return node.kind == Node::Kind::source && node.outline.can_start && !parse(stem).is_anonymous() &&
             !is_test_name(stem);
    };
    return std::ranges::count_if(level.children, is_someones) <= 1 && !is_collection(as_hand_in(level, context));
  }

  // Whether the only folder of a level holds the class, and not the work of a class of one.
  bool is_wrapper(const Node& folder, const Node& level, const Surroundings& context) const {
    if (is_verdict_folder(folder.name)) return false;
    if (folder.name == level.name) return true;
    const HandIn hand_in = as_hand_in(folder, context);
    std::set<const HandedFile*> programs;
    bool named_after_problem = false;
    bool all_anonymous = true;
    for (const auto& [problem, candidates] : candidates_of(hand_in, course_)) {
      for (const Candidate& candidate : candidates) {
        if (!candidate.folders.empty()) return true;
        programs.insert(candidate.start);
        named_after_problem |= candidate.file.is_just_problem();
        // The 101 of "101_pusher.cpp" may be a person.
        all_anonymous &= candidate.file.is_anonymous() && (candidate.file.version.empty() || candidate.says_attempt);
      }
    }
    return programs.empty() ? has_subfolders(folder) : programs.size() > 1 && !named_after_problem && !all_anonymous;
  }

  // Where most folders are plainly one person's each, the rest are too, and several programs in one are an ambiguity.
  void read_folders(const Nodes& folders, const Surroundings& context) {
    std::vector<HandIn> hand_ins;
    std::vector<bool> collections;
    std::size_t personal = 0;
    for (const Node* folder : folders) {
      const HandIn& hand_in = hand_ins.emplace_back(as_hand_in(*folder, context));
      collections.push_back(is_collection(hand_in));
      if (!collections.back() && has_anonymous_program(hand_in)) ++personal;
    }
    const bool is_class = 2 * personal >= folders.size() &&
                          std::ranges::none_of(folders, [](const Node* node) { return is_verdict_folder(node->name); });
    for (std::size_t index = 0; index < folders.size(); ++index) {
      const Node& folder = *folders[index];
      const bool examples = is_verdict_folder(folder.name);
      if (!examples && (!collections[index] || is_class) && !is_group(folder, hand_ins[index], course_)) {
        hand_ins_.push_back(std::move(hand_ins[index]));
        continue;
      }
      Surroundings inner = inside(folder.name, context);
      inner.owner = context.prefix + folder.name;
      inner.prefix = inner.owner + "/";
      inner.note = examples ? "" : "one of several programs in " + inner.prefix + ", each graded on its own";
      read_level(folder, inner);
    }
  }

  void add_loose_files(const Nodes& files, const Surroundings& context, bool nothing_else) {
    std::ranges::move(read_loose_files(files, context, nothing_else, course_), std::back_inserter(hand_ins_));
  }

  const Course& course_;
  std::vector<HandIn>& hand_ins_;
};

}  // namespace

std::string person_named(const std::string& name, const Course& course) {
  const NameParts parts = parse_name(name, course.problems);
  const bool names_nobody = parts.without_problem.empty() || (parts.rest.empty() && parts.says_attempt);
  return course.problems.size() > 1 && parts.problems.size() == 1 && !names_nobody ? parts.without_problem : name;
}

void find_hand_ins(const Node& root, const Course& course, std::vector<HandIn>& hand_ins) {
  Layout(course, hand_ins).read_root(root);
}

CandidatesByProblem candidates_of(const HandIn& hand_in, const Course& course) {
  CandidatesByProblem by_problem;
  for (Candidate& candidate : find_entries(hand_in.files, course.problems)) {
    const std::vector<std::string>& named = candidate.problems;
    const std::string problem = named.empty() ? hand_in.problem : named.size() == 1 ? named[0] : "";
    const auto known = std::ranges::find(course.problems, problem, &ProblemName::name);
    if (known != course.problems.end() && takes_outputs(*known) && !candidate.start->node->outputs) continue;
    by_problem[problem].push_back(std::move(candidate));
  }
  find_called_files(hand_in, course, by_problem);
  return by_problem;
}

}  // namespace gavel

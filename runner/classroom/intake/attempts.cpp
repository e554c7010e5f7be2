#include "runner/classroom/intake/attempts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "runner/base/hash.hpp"
#include "runner/base/text.hpp"

namespace gavel {
namespace {

// Copying, cloning and unpacking give files times that differ by moments, and mean nothing.
constexpr std::chrono::seconds kTellingGap{30};

using Candidates = std::vector<const Candidate*>;

// How surely its name says that it is the solution, and not a generator or an experiment beside it.
int standing(const Candidate& candidate) {
  if (!candidate.file.is_anonymous()) return candidate.problems.empty() ? 0 : 1;
  return candidate.file.problems.empty() ? 2 : 3;
}

Candidates foremost(const std::vector<Candidate>& candidates) {
  const int best = standing(std::ranges::max(candidates, {}, standing));
  Candidates found;
  for (const Candidate& candidate : candidates) {
    if (standing(candidate) == best) found.push_back(&candidate);
  }
  return found;
}

template <typename Key>
bool agree(const Candidates& candidates, Key key) {
  return std::ranges::all_of(candidates, [&](const Candidate* other) { return key(*other) == key(*candidates[0]); });
}

// "pusher1" and "pusher2" have, but "q1" and "q2" may be answers to two questions.
bool have_one_name(const Candidates& candidates) {
  const auto explains_number = [](const Candidate* one) {
    return one->file.says_attempt || one->file.says_main || !one->file.problems.empty();
  };
  return agree(candidates, [](const Candidate& one) { return one.file.rest; }) &&
         (std::ranges::any_of(candidates, explains_number) ||
          agree(candidates, [](const Candidate& one) { return one.file.version; }));
}

bool is_later_by_name(const Candidate& a, const Candidate& b) {
  const std::vector<long> first{0};
  return (a.version.empty() ? first : a.version) > (b.version.empty() ? first : b.version);
}

// Null unless one is `ahead` of all the others.
template <typename Ahead>
const Candidate* leader(const Candidates& candidates, Ahead ahead) {
  const Candidate* best = candidates.front();
  for (const Candidate* other : candidates) best = ahead(*other, *best) ? other : best;
  const auto is_behind = [&](const Candidate* other) { return other == best || ahead(*best, *other); };
  return std::ranges::all_of(candidates, is_behind) ? best : nullptr;
}

std::string content_of(const Candidate& candidate) {
  if (const auto& outputs = candidate.start->node->outputs) {
    Fingerprint all;
    for (const SourceFile& file : outputs->files) all.add(file.name).add(file.content);
    return all.finish();
  }
  return sha256_of(open_file(candidate.start->node->location).get());
}

// The latest attempt, and how that was told.
std::pair<const Candidate*, std::string_view> latest(const Candidates& attempts) {
  const auto* by_upload = leader(attempts, [](auto& a, auto& b) { return a.start->upload > b.start->upload; });
  if (by_upload != nullptr) return {by_upload, "the order of uploading"};
  const auto* by_name = leader(attempts, is_later_by_name);
  const auto* by_time = leader(attempts, [](const Candidate& a, const Candidate& b) {
    return a.start->node->modified - b.start->node->modified >= kTellingGap;
  });
  const bool all_numbered = std::ranges::none_of(attempts, [](auto* attempt) { return attempt->version.empty(); });
  if (by_time != nullptr && (by_name == nullptr || !all_numbered)) return {by_time, "their modification times"};
  // Beside "x_v1.cpp" or "x2.cpp", a plain "x.cpp" may be the first attempt or the last.
  const auto tells = [](const Candidate& one) {
    const bool is_download = one.start->path.stem().native().ends_with(')');
    return one.version.empty() || is_download || (one.says_attempt && one.version != std::vector<long>{1});
  };
  return {by_name != nullptr && (all_numbered || tells(*by_name)) ? by_name : nullptr, "their names"};
}

std::string list_paths(const Candidates& candidates) {
  constexpr std::size_t kMostListed = 5;
  std::vector<std::string> paths;
  for (const Candidate* candidate : candidates) {
    if (paths.size() < kMostListed) paths.push_back(candidate->start->path);
  }
  return join(paths, ", ") + (candidates.size() > kMostListed ? ", …" : "");
}

}  // namespace

Candidate describe(const HandedFile& start, const std::vector<ProblemName>& problems) {
  Candidate candidate{&start, start.node->language};
  const auto add = [&](const NameParts& parts) {
    if (!parts.problems.empty()) candidate.problems = parts.problems;
    candidate.version.insert(candidate.version.end(), parts.version.begin(), parts.version.end());
    candidate.says_attempt |= parts.says_attempt;
  };
  for (const fs::path& folder : candidate.start->path.parent_path()) {
    const NameParts parts = parse_name(folder.native(), problems);
    add(parts);
    // "s1" and "s2", or "001" and "002", may be two people; two dates are not.
    const bool is_attempt = parts.says_attempt || parts.says_main || parts.version.size() >= 3;
    candidate.folder_says_attempt |= is_attempt;
    const std::string& own = is_attempt ? parts.rest : parts.without_problem;
    if (!own.empty() && !is_project_folder(folder)) candidate.folders += own + "/";
  }
  add(candidate.file = parse_name(candidate.start->path.stem().native(), problems));
  return candidate;
}

bool are_in_own_folders(const std::vector<Candidate>& candidates) {
  const auto is_at_top = [](const Candidate& candidate) { return candidate.folders.empty(); };
  const auto is_elsewhere = [&](const Candidate& candidate) { return candidate.folders != candidates[0].folders; };
  return std::ranges::none_of(candidates, is_at_top) && std::ranges::any_of(candidates, is_elsewhere);
}

bool are_independent(const std::vector<Candidate>& candidates) {
  if (are_in_own_folders(candidates)) return true;
  const Candidates best = foremost(candidates);
  if (best.size() == 1 || best[0]->file.is_anonymous()) return false;
  return !have_one_name(best) || std::ranges::none_of(best, &Candidate::says_attempt);
}

bool is_as_likely(const Candidate& rival, const Candidate& chosen) {
  return rival.start->handed_in == chosen.start->handed_in && standing(rival) == standing(chosen) &&
         (!rival.says_attempt || !is_later_by_name(chosen, rival));
}

namespace {

// These are attempts at one program, or else rivals.
Choice choose_attempt(const Candidates& attempts) {
  Choice choice;
  std::string reason;
  const auto [last, how] = latest(attempts);
  const bool takes_outputs = attempts[0]->start->node->outputs != nullptr;
  if (attempts.size() > 1 && last != nullptr && have_one_name(attempts)) {
    choice.chosen = last;
    choice.explanation = fmt::format("the latest of {} attempts, going by {}", attempts.size(), how);
    std::ranges::remove_copy(attempts, std::back_inserter(choice.earlier), last);
    reason = "an earlier attempt; the latest counts: " + last->start->path.native();
  } else if (attempts.size() == 1 || (!takes_outputs && !have_one_name(attempts)) || agree(attempts, content_of)) {
    choice.chosen = attempts[0];
    if (!takes_outputs) choice.rivals = {attempts.begin() + 1, attempts.end()};
    reason = attempts[0]->start->path.native() + " is graded in its place";
  } else {
    reason = choice.explanation = "ambiguous: nothing tells which of " + list_paths(attempts) + " is the one to grade";
  }
  for (const Candidate* attempt : attempts) {
    if (attempt != choice.chosen) choice.passed_over.emplace_back(attempt, reason);
  }
  return choice;
}

Choice choose_within_upload(const std::vector<Candidate>& candidates) {
  // The likeliest come first. Outputs have no trial to tell them apart, and so are not split by their names.
  std::map<std::pair<int, std::string>, Candidates> by_name;
  for (const Candidate& one : candidates)
    by_name[{-standing(one), one.start->node->outputs ? "" : one.file.rest}].push_back(&one);
  Choice choice = choose_attempt(by_name.begin()->second);
  const std::string reason =
      choice.chosen != nullptr ? choice.chosen->start->path.native() + " is graded in its place" : choice.explanation;
  for (const auto& [name, group] : by_name | std::views::drop(1)) {
    const Choice own = choose_attempt(group);
    for (const Candidate* other : group) {
      choice.passed_over.emplace_back(other, reason);
      if (std::ranges::count(own.earlier, other) == 0 && !other->start->node->outputs) choice.rivals.push_back(other);
    }
  }
  return choice;
}

}  // namespace

Choice choose(const std::vector<Candidate>& candidates) {
  std::map<std::optional<std::time_t>, std::vector<Candidate>, std::greater<>> by_time;
  for (const Candidate& candidate : candidates) by_time[candidate.start->handed_in].push_back(candidate);
  if (by_time.size() == 1) return choose_within_upload(candidates);
  // Where the platform keeps whole attempts apart, each has its own choice.
  const auto original = [&](const Candidate* copy) {
    return &*std::ranges::find(candidates, copy->start, &Candidate::start);
  };
  Choice choice;
  for (const auto& [time, attempt] : by_time) {
    const Choice own = choose_within_upload(attempt);
    for (const auto& [candidate, reason] : own.passed_over)
      choice.passed_over.emplace_back(original(candidate), reason);
    if (time == by_time.begin()->first) {
      choice.chosen = own.chosen != nullptr ? original(own.chosen) : nullptr;
      std::ranges::transform(own.rivals, std::back_inserter(choice.rivals), original);
      choice.explanation =
          own.chosen != nullptr ? fmt::format("the latest of {} attempts", by_time.size()) : own.explanation;
    } else if (own.chosen != nullptr) {
      choice.earlier.push_back(original(own.chosen));
      // A script under another name may be a module that the earlier one loads.
      if (choice.chosen != nullptr && choice.chosen->language->is_script() && !choice.chosen->file.is_anonymous() &&
          choice.chosen->file.rest != own.chosen->file.rest)
        choice.rivals.push_back(choice.earlier.back());
      choice.passed_over.emplace_back(original(own.chosen), "an earlier attempt; the latest counts");
    }
  }
  return choice;
}

}  // namespace gavel

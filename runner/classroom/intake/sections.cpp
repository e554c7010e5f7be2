#include "runner/classroom/intake/sections.hpp"

#include <algorithm>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

bool names_latecomers(const std::string& name) {
  static const std::vector<std::string> names = split_words(
      "late latesubmissions latesubmission latework resubmissions resubmitted extensions makeup makeups 迟交 补交");
  return std::ranges::count(names, join(folded_words(name), "")) > 0;
}

std::string letters_of(const std::string& name) {
  std::vector<std::string> words = folded_words(name);
  std::erase_if(words, [](const std::string& word) { return is_digit(word[0]); });
  return join(words, "");
}

// "week1", "Project 2", "ConsoleApp": no person is called so.
bool names_work(const std::string& folder) {
  const std::vector<std::string> words = folded_words(folder);
  if (words.empty()) return false;
  const auto starts_it = [&](const std::string& start) { return words[0].starts_with(start); };
  return contains(" ex q p hw lab part task week day app cpp ", " " + words[0] + " ") ||
         std::ranges::any_of(
             split_words("project console exercise problem question assignment homework program solution "
                         "untitled python java 作业 实验"),
             starts_it);
}

// "HW" and "HW final" are one person's, and so are "week1/sum.c" and "week2/twice.c".
bool may_be_two_peoples(const Candidate& a, const Candidate& b) {
  if (a.folders == b.folders) return false;
  if (names_work(a.folders) && names_work(b.folders)) {
    const auto inner = [](const Candidate& one) { return one.folders.substr(one.folders.find('/')); };
    return inner(a) != inner(b) && !(names_work(inner(a)) && names_work(inner(b)));
  }
  return letters_of(a.folders) != letters_of(b.folders) || !(a.folder_says_attempt || b.folder_says_attempt);
}

}  // namespace

bool is_group(const Node& folder, const HandIn& hand_in, const Course& course) {
  if (names_latecomers(folder.name)) return true;
  if (std::ranges::none_of(folder.children, &Node::is_folder)) return false;
  std::vector<Candidate> programs;
  for (auto& [problem, candidates] : candidates_of(hand_in, course))
    std::ranges::move(candidates, std::back_inserter(programs));
  const bool has_own_program = std::ranges::any_of(
      programs, [](const Candidate& one) { return one.folders.empty() && one.file.is_anonymous(); });
  // Beside one's own program, other folders hold experiments, unless theirs are named as solutions too.
  std::erase_if(programs, [&](const Candidate& one) {
    return one.folders.empty() || (has_own_program && !one.file.is_anonymous());
  });
  return std::ranges::any_of(programs, [&](const Candidate& one) {
    return may_be_two_peoples(programs.front(), one) || may_be_two_peoples(programs.back(), one);
  });
}

}  // namespace gavel

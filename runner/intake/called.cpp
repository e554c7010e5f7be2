#include "runner/intake/called.hpp"

#include <algorithm>

#include "runner/intake/linker.hpp"

namespace gavel {
namespace {

// A whole class is asked about too, to see whether it is one person's.
constexpr std::size_t kMostOffers = 100;

struct Offer {
  const HandedFile* file = nullptr;
  const Language* language = nullptr;
  std::set<std::string> names;
  bool is_named = false;  // as the harness imports it
};

std::optional<Offer> offer_of(const HandedFile& file, const ProblemName& problem, const Scanner& scanner) {
  std::optional<Offer> best;
  for (const auto& entry : problem.harnesses) {
    const Language* language = entry.first;
    const Harness& harness = entry.second;
    if (file.is_source() ? file.node->language != language : !is_c_family(language)) continue;
    const Code code = scanner.code_of(*file.node);
    Offer offer{&file, language, offered_names(code, language)};
    offer.is_named = is_python(language) && harness.lacks.contains(included_name(file.path));
    // Such a module may pass on what it imports.
    if (offer.is_named) offer.names.insert(file.node->outline.imports.begin(), file.node->outline.imports.end());
    std::erase_if(offer.names, [&](const std::string& name) { return !harness.needs.contains(name); });
    // C++ takes most headers of C.
    if (!offer.names.empty() && (!best || language->names_its_file("x.cpp"))) best = std::move(offer);
  }
  return best;
}

std::vector<Offer> offers_among(const std::set<const HandedFile*>& pool, const ProblemName& problem,
                                const Scanner& scanner) {
  std::vector<Offer> offers;
  for (const HandedFile* file : pool) {
    if (!file->is_source() && file->node->kind != Node::Kind::header) continue;
    if (auto offer = offer_of(*file, problem, scanner)) offers.push_back(std::move(*offer));
    if (offers.size() > kMostOffers) return {};
  }
  const auto is_test = [](const Offer& offer) { return is_test_name(offer.file->path.stem().native()); };
  if (!std::ranges::all_of(offers, is_test)) std::erase_if(offers, is_test);
  std::ranges::stable_sort(offers, std::greater(), [](const Offer& offer) {
    return std::tuple(offer.is_named, offer.file->is_source(), offer.names.size(), offer.file->upload);
  });
  return offers;
}

// Files that define different names are one program. Those that define the same are attempts at it.
std::vector<HandedProgram> join_offers(const std::vector<Offer>& offers, Linker& linker) {
  std::vector<HandedProgram> programs;
  std::set<const HandedFile*> taken;
  for (const Offer& first : offers) {
    if (taken.contains(first.file)) continue;
    HandedProgram program{first.file, linker.helpers_of(*first.file, *first.language, true), first.language};
    std::set<std::string> names = first.names;
    for (const Offer& other : offers) {
      const bool is_new = std::ranges::none_of(other.names, [&](auto& name) { return names.contains(name); });
      const bool is_near = other.file->path.parent_path() == first.file->path.parent_path() &&
                           other.file->handed_in == first.file->handed_in;
      const bool can_join = other.language == first.language && (other.is_named || !is_python(first.language));
      if (!is_new || !is_near || !can_join) continue;
      names.insert(other.names.begin(), other.names.end());
      Linker::Files more = linker.helpers_of(*other.file, *first.language, true);
      more.push_back(other.file);
      for (const HandedFile* file : more) {
        if (file->path != first.file->path && std::ranges::count(program.helpers, file->path, &HandedFile::path) == 0)
          program.helpers.push_back(file);
      }
    }
    taken.insert(program.helpers.begin(), program.helpers.end());
    programs.push_back(std::move(program));
  }
  std::erase_if(programs, [&](const HandedProgram& one) { return programs.size() > 1 && taken.contains(one.start); });
  return programs;
}

void add_members(const std::vector<Candidate>& candidates, std::set<const HandedFile*>& files) {
  for (const Candidate& candidate : candidates) {
    files.insert(candidate.program.start);
    files.insert(candidate.program.helpers.begin(), candidate.program.helpers.end());
  }
}

}  // namespace

void find_called_files(const HandIn& hand_in, const Course& course, CandidatesByProblem& by_problem) {
  for (const ProblemName& problem : course.problems) {
    if (problem.harnesses.empty() ||
        (!hand_in.problem.empty() && hand_in.problem != problem.name && !by_problem.contains(problem.name))) {
      continue;
    }
    // A file that is named after no problem is known by what it defines.
    std::set<const HandedFile*> others;
    for (const auto& [name, candidates] : by_problem) {
      if (name != problem.name && !name.empty()) add_members(candidates, others);
    }
    std::set<const HandedFile*> pool;
    for (const HandedFile& file : hand_in.files) {
      if (!others.contains(&file)) pool.insert(&file);
    }
    if (by_problem.contains(problem.name)) add_members(by_problem[problem.name], pool);
    Linker linker(hand_in.files, true, course.scanner);
    std::vector<HandedProgram> programs = join_offers(offers_among(pool, problem, course.scanner), linker);
    if (programs.empty()) continue;
    std::vector<Candidate>& found = by_problem[problem.name] = {};
    for (HandedProgram& program : programs) found.push_back(describe(std::move(program), course.problems));
    std::set<const HandedFile*> members;
    add_members(found, members);
    std::erase_if(by_problem[""], [&](const Candidate& one) { return members.contains(one.program.start); });
    if (by_problem[""].empty()) by_problem.erase("");
  }
}

}  // namespace gavel

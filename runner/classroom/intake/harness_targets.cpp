#include "runner/classroom/intake/harness_targets.hpp"

#include <algorithm>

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

std::vector<Offer> offers_among(const HandedFiles& pool, const ProblemName& problem, const Scanner& scanner) {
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

// The header that a harness includes is the attempt, even if it defines nothing that is needed. The compiler will say
// so.
std::vector<Offer> included_headers(const HandedFiles& pool, const ProblemName& problem) {
  std::vector<Offer> offers;
  for (const auto& [language, harness] : problem.harnesses) {
    for (const HandedFile* file : pool) {
      if (file->node->kind == Node::Kind::header &&
          std::ranges::count(harness.lacks, included_name(file->path), included_name) > 0)
        offers.push_back({file, language});
    }
    if (!offers.empty()) break;
  }
  return offers;
}

// Files that define different names are one program. Those that define the same are attempts at it.
std::vector<Candidate> join_offers(const std::vector<Offer>& offers, const Mentions& mentions, const Course& course) {
  std::vector<Candidate> programs;
  std::set<const HandedFile*> taken;
  for (const Offer& first : offers) {
    if (taken.contains(first.file)) continue;
    Candidate& program = programs.emplace_back(describe(*first.file, course.problems));
    program.language = first.language;
    const auto take = [&](const HandedFile& file) {
      for (const HandedFile* part : mentions.reached_from(file)) {
        if (part != first.file) taken.insert(part);
      }
    };
    take(*first.file);
    std::set<std::string> names = first.names;
    for (const Offer& other : offers) {
      const bool is_new =
          !other.names.empty() && std::ranges::none_of(other.names, [&](auto& name) { return names.contains(name); });
      const bool is_near = other.file->path.parent_path() == first.file->path.parent_path() &&
                           other.file->handed_in == first.file->handed_in;
      const bool can_join = other.language == first.language && (other.is_named || !is_python(first.language));
      if (!is_new || !is_near || !can_join) continue;
      names.insert(other.names.begin(), other.names.end());
      program.parts.push_back(other.file);
      take(*other.file);
    }
  }
  const auto is_taken = [&](const Candidate& one) { return taken.contains(one.start); };
  if (!std::ranges::all_of(programs, is_taken)) std::erase_if(programs, is_taken);
  return programs;
}

}  // namespace

void find_called_files(const HandIn& hand_in, const Course& course, CandidatesByProblem& by_problem) {
  for (const ProblemName& problem : course.problems) {
    if (problem.harnesses.empty() ||
        (!hand_in.problem.empty() && hand_in.problem != problem.name && !by_problem.contains(problem.name))) {
      continue;
    }
    // A file is known by what it defines, and may serve several problems. One that is named after another comes last.
    HandedFiles all;
    HandedFiles pool;
    for (const HandedFile& file : hand_in.files) {
      const std::vector<std::string> named = describe(file, course.problems).problems;
      all.push_back(&file);
      if (named.empty() || std::ranges::count(named, problem.name) > 0) pool.push_back(&file);
    }
    std::vector<Offer> offers = offers_among(pool, problem, course.scanner);
    if (offers.empty() && pool != all && !by_problem.contains(problem.name))
      offers = offers_among(all, problem, course.scanner);
    if (offers.empty() && std::ranges::none_of(all, &HandedFile::is_source)) offers = included_headers(pool, problem);
    std::vector<Candidate> found = join_offers(offers, Mentions(hand_in.files), course);
    if (found.empty()) continue;
    std::erase_if(by_problem[""],
                  [&](const Candidate& one) { return std::ranges::count(found, one.start, &Candidate::start) > 0; });
    if (by_problem[""].empty()) by_problem.erase("");
    by_problem[problem.name] = std::move(found);
  }
}

}  // namespace gavel

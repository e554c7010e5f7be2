#include "runner/author/harden/hardening.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/author/export/test_set.hpp"
#include "runner/author/harden/choose.hpp"
#include "runner/author/harden/disagreements.hpp"
#include "runner/author/harden/target_groups.hpp"
#include "runner/author/search/bad_inputs.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/log.hpp"
#include "runner/base/paths.hpp"
#include "runner/formats/overrides.hpp"
#include "runner/formats/plan.hpp"
#include "runner/judge/execute/foreign_text.hpp"
#include "runner/judge/grading/schedule.hpp"

namespace gavel {
namespace {

// Without --seconds.
constexpr Seconds kUsualTime{60};
constexpr Seconds kLeastPatience{2.5};
constexpr double kMutantsShare = 0.4;

bool goes_into_package(const Problem& problem, const fs::path& out) {
  return has_data_folder(problem) && is_folder(problem.info.origin) && lies_in(out, problem.info.folder);
}

// In a package, that of the zone's group; or for a pass-fail problem, any folder of secret tests that is named.
fs::path folder_for(const Zone& zone, const fs::path& out) {
  const Problem& problem = zone.problem;
  if (!goes_into_package(problem, out)) return out;
  const fs::path secret = problem.authoring.plan->root / "secret";
  if (zone.name.starts_with("secret")) return problem.authoring.plan->root / zone.name;
  return lies_in(out, secret) ? out : secret;
}

class Hardener {
 public:
  Hardener(const Runtime& runtime, const Problem& problem, const std::vector<SubmissionResult>& graded,
           const HardenOptions& options)
      : runtime_(runtime), problem_(problem), options_(options), graded_(graded), hardened_(problem) {
    result_.submissions = graded_.size();
  }

  Hardening run() {
    std::vector<Zone> zones = find_zones(problem_);
    hardened_.task.sanitizes = options_.sanitize;
    for (Zone& zone : zones) {
      zone.problem.task.sanitizes = options_.sanitize;
      if (problem_.authoring.reference && goes_into_package(problem_, options_.out))
        suit_folder(zone.problem, folder_for(zone, options_.out), options_.keeps_comparison);
    }
    const Seconds time = options_.time.value_or(kUsualTime);
    if (!problem_.authoring.reference) {
      compare_submissions(zones.back(), {options_.seed, time, patience(Seconds())});
      return std::move(result_);
    }
    const Clock::time_point started = Clock::now();
    mutants_ = accepted_mutants(runtime_, problem_, deadline_in(kMutantsShare * time));
    const Seconds spent = Clock::now() - started;
    result_.possible_mutants = mutants_.possible;
    result_.untried_mutants = mutants_.untried;
    result_.built_mutants = mutants_.built;
    result_.accepted_mutants = mutants_.accepted.size();
    // The widest zone gets as much time as the others together.
    const Seconds left = std::max(time - spent, (1 - kMutantsShare) * time);
    for (const Zone& zone : zones) {
      const bool is_widest = &zone == &zones.back();
      const double share = zones.size() == 1 ? 1 : is_widest ? 0.5 : 0.5 / static_cast<double>(zones.size() - 1);
      search(zone, is_widest, {options_.seed, left * share, patience(is_widest ? spent : Seconds())});
    }
    find_new_scores();
    return std::move(result_);
  }

 private:
  // Where mutants take long to make, they are worth as long a search.
  std::optional<Seconds> patience(Seconds mutating) const {
    return options_.time ? std::nullopt : std::optional(std::max(kLeastPatience, mutating / 2));
  }

  Lineup line_up(const Zone& zone) {
    Lineup lineup{runtime_, zone.problem, accepted_submissions(runtime_, problem_, graded_, zone.name),
                  mutants_.control};
    if (problem_.authoring.reference)
      lineup.witnesses = find_witnesses(problem_, problem_.authoring.reference->path, runtime_.languages());
    // An accepted example that is handed in is under suspicion itself.
    std::erase_if(lineup.witnesses, [&](const ProgramSpec& witness) {
      std::error_code ignored;
      return std::ranges::any_of(graded_, [&](const SubmissionResult& result) {
        return fs::equivalent(result.submission.location, witness.path, ignored);
      });
    });
    for (const Suspect& suspect : lineup.suspects) accepted_.insert(suspect.graded);
    result_.accepted = accepted_.size();
    return lineup;
  }

  void compare_submissions(const Zone& zone, const HuntOptions& hunting) {
    const Lineup lineup = line_up(zone);
    if (lineup.suspects.size() < 2)
      throw InputError(problem_.task.name +
                       " has no reference solution: give --reference, or two or more accepted submissions to compare");
    for (const Disagreement& found : find_disagreements(lineup, hunting, result_.inputs)) {
      Hardening::Split& split = result_.splits.emplace_back(Hardening::Split{found.input});
      for (const Disagreement::Side& side : found.sides) {
        split.sides.push_back({side.output});
        for (const std::size_t suspect : side.suspects)
          split.sides.back().submissions.push_back(lineup.suspects[suspect].graded->submission);
      }
    }
  }

  void search(const Zone& zone, bool is_widest, const HuntOptions& hunting) {
    Lineup lineup = line_up(zone);
    if (is_widest) lineup.suspects.insert(lineup.suspects.end(), mutants_.accepted.begin(), mutants_.accepted.end());
    const MissedBounds bounds(problem_, zone.problem.authoring.subtask);
    if (lineup.suspects.empty() && bounds.all().empty() && !is_widest) return;
    const Catch found = hunt(lineup, bounds, hunting);
    result_.inputs += found.inputs;
    tell_of_troubles(found);
    note_slowest(lineup, found);

    const Seconds slowest_test =
        is_widest && mutants_.control ? mutants_.slowest_test : problem_.task.limits.time.value();
    std::map<std::size_t, std::string> missed = bounds.all();
    std::set<std::size_t> reported;
    std::optional<TestSet> set;
    for (const NewTest& chosen :
         choose_tests(lineup, found, bounds, {std::max(hunting.time / 2, Seconds(5)), slowest_test})) {
      Hardening::Test test{"harden-" + sha256(chosen.data.input).substr(0, 8), zone.name, chosen.data.input,
                           chosen.data.answer};
      for (const std::size_t bound : chosen.data.answer ? chosen.data.bounds : std::set<std::size_t>()) {
        if (auto entry = missed.extract(bound)) test.bounds.push_back(std::move(entry.mapped()));
      }
      if (chosen.is_slow) test.slow = chosen.data.time;
      test.is_assorted = chosen.is_assorted;
      test.is_disputed = chosen.is_disputed;
      for (const auto& [suspect, verdict] : chosen.catches) {
        test.submissions += lineup.suspects[suspect].graded != nullptr ? 1 : 0;
        if (reported.insert(suspect).second) note_wrong(lineup.suspects[suspect], {verdict, result_.tests.size()});
      }
      if (test.answer) add_test(zone, test, *test.answer, set);
      result_.tests.push_back(std::move(test));
    }
    if (set) set->finish();
    for (const auto& [bound, words] : missed)
      result_.unreached_bounds.push_back(words + (zone.name.empty() ? "" : ", in " + zone.name));
  }

  void tell_of_troubles(const Catch& found) const {
    if (found.doubted.count > 0)
      log_warning("left out " + plural(found.doubted.count, "input") + ", as " + found.doubted.first);
    if (found.unanswered > 0)
      log_note("the reference is too slow for " + plural(found.unanswered, "input") +
               ", on which the submissions only had to run");
    if (const Seconds limit = problem_.task.limits.time.value(); found.reference.time > limit / 2) {
      log_warning(fmt::format("the reference takes {:.2f} s on a valid input ({}), and the limit is {} s",
                              found.reference.time.count(), found.reference.origin, to_text(limit.count())));
    }
  }

  void note_slowest(const Lineup& lineup, const Catch& found) {
    for (std::size_t suspect = 0; suspect < found.slowest.size(); ++suspect) {
      const Slowest& slowest = found.slowest[suspect];
      if (found.failures[suspect].failure || slowest.origin.empty() || slowest.time < slowest_) continue;
      slowest_ = slowest.time;
      result_.slowest = fmt::format("{} took {:.2f} s ({})", lineup.suspects[suspect].graded->submission.contestant,
                                    slowest.time.count(), slowest.origin);
    }
  }

  void note_wrong(const Suspect& suspect, const Hardening::Failure& failure) {
    if (suspect.graded == nullptr) {
      result_.mutants.push_back({suspect.kind, suspect.line, failure});
    } else if (wrong_.insert(suspect.graded).second) {
      result_.wrong.push_back({suspect.graded->submission, failure, suspect.graded->score});
    }
  }

  void add_test(const Zone& zone, Hardening::Test& test, const std::string& answer, std::optional<TestSet>& set) {
    TestCase added = problem_.task.tests[zone.last];
    added.name = test.name;
    added.input = scratch_.path() / (test.name + ".in");
    added.answer = scratch_.path() / (test.name + ".ans");
    write_file(added.input, test.input);
    write_file(added.answer, answer);
    add_to_group(hardened_.task, zone, std::move(added));
    if (options_.out.empty()) return;
    require_sure_reading(*problem_.authoring.reference, answer, runtime_.languages());
    if (!set) set.emplace(zone.problem, folder_for(zone, options_.out));
    test.file = set->add(test.name, test.input, answer);
  }

  void find_new_scores() {
    std::ranges::stable_sort(result_.mutants, {},
                             [](const Hardening::WrongMutant& mutant) { return mutant.line.number; });
    std::ranges::stable_sort(result_.wrong, natural_less, [](const Hardening::WrongSubmission& wrong) {
      return std::string_view(wrong.submission.contestant);
    });
    if (!problem_.task.scoring.is_scored) {
      for (Hardening::WrongSubmission& wrong : result_.wrong) wrong.new_score = 0;
      return;
    }
    std::vector<WorkItem> items;
    items.reserve(result_.wrong.size());
    for (const Hardening::WrongSubmission& wrong : result_.wrong) items.push_back({hardened_, wrong.submission});
    GradingContext context(runtime_.tools, GradeOptions());
    const std::vector<SubmissionResult> results = grade_all(runtime_, context, items);
    for (std::size_t index = 0; index < results.size(); ++index) result_.wrong[index].new_score = results[index].score;
  }

  const Runtime& runtime_;
  const Problem& problem_;
  const HardenOptions& options_;
  const std::vector<SubmissionResult>& graded_;
  Mutants mutants_;
  Problem hardened_;  // with the new tests
  TempFolder scratch_;
  std::set<const SubmissionResult*> accepted_;
  std::set<const SubmissionResult*> wrong_;
  Seconds slowest_{};
  Hardening result_;
};

}  // namespace

void require_hardening_possible(const Problem& problem, const HardenOptions& options) {
  if (problem.task.tests.empty()) throw InputError(problem.info.origin.string() + ": holds no tests to harden");
  require_sound_descriptions(problem);
  if (options.out.empty() || !problem.authoring.reference || goes_into_package(problem, options.out)) return;
  if (const auto harm = hides_own_tests(problem, options.out)) throw InputError(*harm + "; name a folder outside it");
  open_test_set(options.out);
}

Hardening harden_tests(const Runtime& runtime, const Problem& problem, const std::vector<SubmissionResult>& graded,
                       const HardenOptions& options) {
  return Hardener(runtime, problem, graded, options).run();
}

}  // namespace gavel

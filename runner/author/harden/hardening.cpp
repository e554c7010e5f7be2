#include "runner/author/harden/hardening.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/author/export/test_set.hpp"
#include "runner/author/harden/choose.hpp"
#include "runner/author/harden/disagreements.hpp"
#include "runner/author/harden/target_groups.hpp"
#include "runner/author/plan/validators.hpp"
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

constexpr Seconds kNoTimeLimit{1e8};
constexpr double kMutantsShare = 0.4;

bool knows_right_outputs(const Problem& problem) {
  return problem.authoring.reference || runner_of(problem.task).is_interactive;
}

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
  Hardener(const Runtime& runtime, const Problem& problem, std::vector<SubmissionResult> graded,
           const HardenOptions& options)
      : runtime_(runtime),
        problem_(problem),
        options_(options),
        graded_(std::move(graded)),
        zones_(find_zones(problem)),
        hardened_(problem) {
    result_.submissions = graded_.size();
    hardened_.task.sanitizes = options_.sanitize;
    for (Zone& zone : zones_) {
      zone.problem.task.sanitizes = options_.sanitize;
      if (knows_right_outputs(problem) && goes_into_package(problem_, options_.out))
        suit_folder(zone.problem, folder_for(zone, options_.out), options_.keeps_comparison);
    }
  }

  Hardening run() {
    const Seconds time = options_.time.value_or(kNoTimeLimit);
    if (!knows_right_outputs(problem_)) {
      compare_submissions(hunt_options(time));
      return std::move(result_);
    }
    add_examples();
    const Clock::time_point started = Clock::now();
    if (problem_.authoring.reference) make_mutants(deadline_in(kMutantsShare * time));
    const Seconds left = std::max<Seconds>(time - (Clock::now() - started), (1 - kMutantsShare) * time);
    for (const Zone& zone : zones_) lineups_.push_back(line_up(zone));
    // The last zone is usually the widest. It comes first, with half of the time, as its finds may fit the others too.
    const Clock::time_point deadline = deadline_in(left);
    for (std::size_t zone = zones_.size(); zone-- > 0;) {
      const std::size_t shares = zone + 1 == zones_.size() ? std::min<std::size_t>(zones_.size(), 2) : zone + 1;
      search(zone, hunt_options(std::max<Seconds>(deadline - Clock::now(), left / 10) / static_cast<double>(shares)));
    }
    write_tests();
    find_new_scores();
    return std::move(result_);
  }

 private:
  HuntOptions hunt_options(Seconds time) const {
    HuntOptions options{options_.seed, options_.effort, deadline_in(time), std::max(time / 2, Seconds(5))};
    options.fills_up = result_.submissions == 0;
    if (problem_.authoring.reference) options.programs = {problem_.authoring.reference->path};
    return options;
  }

  bool is_handed_in(const fs::path& program) const {
    std::error_code ignored;
    return std::ranges::any_of(graded_, [&](const SubmissionResult& result) {
      return fs::equivalent(result.submission.location, program, ignored);
    });
  }

  void add_examples() {
    for (SubmissionResult& result : uncaught_examples(runtime_, problem_)) {
      if (is_handed_in(result.submission.location)) continue;
      result_.uncaught_examples.push_back(result.submission.path);
      graded_.push_back(std::move(result));
    }
    result_.examples = result_.uncaught_examples.size();
  }

  void make_mutants(Clock::time_point deadline) {
    mutants_ = accepted_mutants(runtime_, problem_, options_.effort, deadline);
    result_.possible_mutants = mutants_.possible;
    result_.untried_mutants = mutants_.untried;
    result_.built_mutants = mutants_.built;
    result_.accepted_mutants = mutants_.accepted.size();
    result_.is_cut_short = mutants_.untried > 0 && Clock::now() >= deadline;
  }

  Lineup line_up(const Zone& zone) {
    Lineup lineup{runtime_, zone.problem, accepted_submissions(runtime_, problem_, graded_, zone.name),
                  mutants_.control};
    if (problem_.authoring.reference)
      lineup.witnesses = find_witnesses(problem_, problem_.authoring.reference->path, runtime_.languages());
    // An accepted example that is handed in is under suspicion itself.
    std::erase_if(lineup.witnesses, [&](const ProgramSpec& witness) { return is_handed_in(witness.path); });
    for (const Suspect& suspect : lineup.suspects) {
      if (suspect.is_handed_in()) accepted_.insert(suspect.graded);
    }
    result_.accepted = accepted_.size();
    return lineup;
  }

  void compare_submissions(const HuntOptions& hunting) {
    const Lineup lineup = line_up(zones_.back());
    if (lineup.suspects.size() < 2 || !runner_of(problem_.task).has_one_output())
      throw InputError(problem_.task.name +
                       " has no reference solution: give --reference, or two or more accepted submissions to compare");
    const Disagreements disagreements = find_disagreements(lineup, hunting);
    result_.inputs = disagreements.inputs;
    result_.is_complete = disagreements.is_complete;
    result_.is_cut_short = Clock::now() >= hunting.deadline;
    for (const Disagreement& found : disagreements.all) {
      Hardening::Split& split = result_.splits.emplace_back(Hardening::Split{found.input});
      for (const Disagreement::Side& side : found.sides) {
        split.sides.push_back({side.output});
        for (const std::size_t suspect : side.suspects)
          split.sides.back().submissions.push_back(lineup.suspects[suspect].graded->submission);
      }
    }
  }

  void search(std::size_t place, const HuntOptions& hunting) {
    const Zone& zone = zones_[place];
    // What is caught meanwhile leaves the zone's lineup.
    Lineup lineup = lineups_[place];
    std::ranges::copy_if(mutants_.accepted, std::back_inserter(lineup.suspects),
                         [&](const Suspect& mutant) { return !wrong_.contains(mutant.solution.program.get()); });
    const MissedBounds bounds(problem_, zone.problem.authoring.subtask);
    if (lineup.suspects.empty() && bounds.all().empty() && place + 1 < zones_.size()) return;
    const Catch found = hunt(lineup, bounds, hunting);
    result_.inputs += found.inputs;
    result_.is_complete = result_.is_complete && found.is_complete;
    result_.is_cut_short = result_.is_cut_short || found.is_cut_short;
    tell_of_troubles(found);
    note_slowest(lineup, found);

    std::map<std::size_t, std::string> missed = bounds.all();
    for (const NewTest& chosen : choose_tests(lineup, found, bounds, hunting)) {
      const std::size_t known = result_.tests.size();
      const std::size_t number = place_test(chosen.data, place);
      Hardening::Test& test = result_.tests[number];
      for (const std::size_t bound : chosen.data.answer ? chosen.data.bounds : std::set<std::size_t>()) {
        if (auto entry = missed.extract(bound)) test.bounds.push_back(std::move(entry.mapped()));
      }
      test.is_assorted = chosen.is_assorted && (number == known || test.is_assorted);
      test.is_disputed = chosen.is_disputed;
      for (const auto& [suspect, verdict] : chosen.catches) {
        test.submissions += lineup.suspects[suspect].is_handed_in() ? 1 : 0;
        note_wrong(lineup.suspects[suspect], {verdict, number});
      }
      if (!chosen.catches.empty()) share(chosen, place);
    }
    for (const auto& [bound, words] : missed)
      result_.unreached_bounds.push_back(words + (zone.name.empty() ? "" : ", in " + zone.name));
  }

  // Makes the input a test of that zone, and returns its number.
  std::size_t place_test(const AnsweredInput& data, std::size_t zone) {
    constexpr Seconds kNoise{0.01};
    const auto number = static_cast<std::size_t>(std::ranges::find(result_.tests, data.input, &Hardening::Test::input) -
                                                 result_.tests.begin());
    if (number == result_.tests.size()) {
      result_.tests.push_back({"harden-" + sha256(data.input).substr(0, 8), {}, data.input, data.answer});
      if (mutants_.control && data.time > 2 * mutants_.slowest_test + kNoise) result_.tests.back().slow = data.time;
    }
    placed_[zone].insert(number);
    return number;
  }

  // Gives a counterexample to each other zone that allows it, where that zone's own suspects try it too.
  void share(const NewTest& chosen, std::size_t from) {
    const AnsweredInput& data = chosen.data;
    for (std::size_t zone = 0; zone < zones_.size() && data.answer && !chosen.is_disputed; ++zone) {
      Lineup& lineup = lineups_[zone];
      if (zone == from || validate(runtime_.executor(lineup.problem), stand_in_test(lineup.problem), data.input))
        continue;
      const std::size_t number = place_test(data, zone);
      std::vector<std::optional<Attempt>> failures(lineup.suspects.size());
      runtime_.sandbox.for_each(failures.size(), [&](Box& box, std::size_t suspect) {
        failures[suspect] = lineup.failure_on(box, suspect, data);
      });
      for (std::size_t suspect = failures.size(); suspect-- > 0;) {
        if (!failures[suspect]) continue;
        note_wrong(lineup.suspects[suspect], {failures[suspect]->result, number});
        lineup.suspects.erase(lineup.suspects.begin() + static_cast<std::ptrdiff_t>(suspect));
      }
    }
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
      if (found.failures[suspect] || slowest.origin.empty() || slowest.time < slowest_) continue;
      slowest_ = slowest.time;
      result_.slowest = fmt::format("{} took {:.2f} s ({})", lineup.suspects[suspect].graded->submission.contestant,
                                    slowest.time.count(), slowest.origin);
    }
  }

  void note_wrong(const Suspect& suspect, const Hardening::Failure& failure) {
    if (suspect.is_mutant()) {
      if (wrong_.insert(suspect.solution.program.get()).second)
        result_.mutants.push_back({suspect.kind, suspect.line, failure});
    } else if (wrong_.insert(suspect.graded).second) {
      result_.wrong.push_back({suspect.graded->submission, failure, suspect.graded->score});
      if (!suspect.is_handed_in()) std::erase(result_.uncaught_examples, suspect.graded->submission.path);
    }
  }

  void write_tests() {
    for (const auto& [place, numbers] : placed_) {
      const Zone& zone = zones_[place];
      std::optional<TestSet> set;
      for (const std::size_t number : numbers) {
        Hardening::Test& test = result_.tests[number];
        if (!zone.name.empty()) test.groups.push_back(zone.name);
        if (test.answer) add_test(zone, test, *test.answer, set);
      }
      if (set) set->finish();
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
    if (problem_.authoring.reference) require_sure_reading(*problem_.authoring.reference, answer, runtime_.languages());
    if (!set) set.emplace(zone.problem, folder_for(zone, options_.out));
    const fs::path file = set->add(test.name, test.input, answer);
    if (std::ranges::count(test.files, file) == 0) test.files.push_back(file);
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
  std::vector<SubmissionResult> graded_;  // and then the package's wrong programs that pass
  std::vector<Zone> zones_;
  std::vector<Lineup> lineups_;                          // by zone
  std::map<std::size_t, std::set<std::size_t>> placed_;  // the new tests' numbers, by zone
  Mutants mutants_;
  Problem hardened_;  // with the new tests
  TempFolder scratch_;
  std::set<const SubmissionResult*> accepted_;
  std::set<const void*> wrong_;  // a submission's result, or a mutant's program
  Seconds slowest_{};
  Hardening result_;
};

}  // namespace

std::string Hardening::too_little() const {
  if (accepted + examples + built_mutants == 0) return "no mutant and no accepted submission was run";
  if (inputs >= kFewestInputs || is_complete) return "";
  return "answers were compared on only " + plural(inputs, "input");
}

void require_hardening_possible(const Problem& problem, const HardenOptions& options) {
  if (problem.task.tests.empty()) throw InputError(problem.info.origin.string() + ": holds no tests to harden");
  require_sound_descriptions(problem);
  if (options.out.empty() || !knows_right_outputs(problem) || goes_into_package(problem, options.out)) return;
  if (const auto harm = hides_own_tests(problem, options.out)) throw InputError(*harm + "; name a folder outside it");
  open_test_set(options.out);
}

Hardening harden_tests(const Runtime& runtime, const Problem& problem, const std::vector<SubmissionResult>& graded,
                       const HardenOptions& options) {
  return Hardener(runtime, problem, graded, options).run();
}

}  // namespace gavel

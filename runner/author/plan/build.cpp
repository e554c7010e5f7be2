#include "runner/author/plan/build.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "runner/author/plan/made_files.hpp"
#include "runner/author/plan/making.hpp"
#include "runner/author/plan/validators.hpp"
#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/paths.hpp"
#include "runner/base/yaml.hpp"
#include "runner/formats/plan.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/judge/execute/tool_run.hpp"
#include "runner/model/data_text.hpp"

namespace gavel {
namespace {

class DataBuilder {
 public:
  DataBuilder(const Runtime& runtime, const Problem& problem, bool writes)
      : runtime_(runtime),
        problem_(problem),
        plan_(*problem.authoring.plan),
        writes_(writes),
        made_(problem.info.folder, writes ? MadeFiles::kWrite : MadeFiles::kRead) {
    for (const TestCase& test : problem.task.tests) settings_[test.name] = &test;
    for (const auto& [name, file] : plan_.files) {
      if (!file.source.empty()) sources_.insert(made_.name_of(fs::weakly_canonical(file.source)));
    }
  }

  DataChanges run() {
    std::vector<State> states(plan_.tests.size());
    const Progress progress(runtime_.observer);
    runtime_.for_each(problem_, states.size(), [&](const ProblemExecutor& executor, std::size_t index) {
      progress.show(static_cast<double>(index) / static_cast<double>(states.size()), plan_.tests[index].name);
      states[index] = update(executor, plan_.tests[index]);
    });
    std::set<std::string> wanted;
    for (std::size_t index = 0; index < states.size(); ++index) {
      const std::string& name = plan_.tests[index].name;
      note(name, states[index]);
      for (const char* ending : {".in", ".ans"}) wanted.insert(made_.name_of(plan_.root / (name + ending)));
    }
    for (const auto& [name, file] : plan_.files) {
      if (!wanted.insert(made_.name_of(plan_.root / name)).second) continue;
      const std::string content = content_of(file);
      const State state = state_of(plan_.root / name, content);
      if (state == State::hand_made && name.ends_with(".yaml") && means(plan_.root / name, content)) continue;
      if (state != State::unchanged) note(name, state);
      if (writes_ && state != State::hand_made) write(name, content, MadeFiles::kUnknownKey);
    }
    for (const PlannedTest& test : listed_tests(problem_)) {
      for (const char* ending : {".in", ".ans"}) wanted.insert(made_.name_of(plan_.root / (test.name + ending)));
    }
    wanted.insert(sources_.begin(), sources_.end());
    remove_others(wanted);
    if (writes_) made_.tidy();
    return std::move(changes_);
  }

 private:
  enum class State { unchanged, missing, stale, hand_made };

  static std::string content_of(const GivenFile& file) {
    return file.source.empty() ? file.text : read_file(file.source, kLargestData);
  }

  // BAPCtools writes the same settings in another style.
  static bool means(const fs::path& file, const std::string& settings) {
    return Yaml::load(file).source_text() == Yaml::parse(settings, file).source_text();
  }

  State state_of(const fs::path& file, std::string_view content) const {
    if (holds(file, content)) return State::unchanged;
    return made_.is_hand_made(file) ? State::hand_made : is_file(file) ? State::stale : State::missing;
  }

  // A file that the plan copies is an original. It stays made by hand, even if the copy goes to the same place.
  void write(const std::string& name, std::string_view content, const std::string& key) {
    const fs::path file = plan_.root / name;
    if (!sources_.contains(made_.name_of(file)) || !made_.is_hand_made(file)) made_.write(file, content, key);
  }

  bool can_answer(const PendingTest& how) const {
    return how.solution || problem_.authoring.reference || !runner_of(problem_.task).has_one_output();
  }

  TestCase settings_of(const PlannedTest& planned) const {
    TestCase test = settings_.contains(planned.name) ? *settings_.at(planned.name) : stand_in_test(problem_);
    test.name = planned.name;
    return test;
  }

  State update(const ProblemExecutor& executor, const PlannedTest& planned) {
    const PendingTest& how = planned.how;
    const TestCase test = settings_of(planned);
    const fs::path input_file = plan_.root / (planned.name + ".in");
    const fs::path answer_file = plan_.root / (planned.name + ".ans");
    const std::optional<MadeFiles::Entry> old_input = made_.find(input_file);
    const std::optional<MadeFiles::Entry> old_answer = made_.find(answer_file);
    if (!writes_ && !old_input && !old_answer) return State::unchanged;

    const auto given = [&](const char* ending) { return content_of(plan_.files.at(planned.name + ending)); };
    const std::string new_input_key = how.makes_input() ? input_key(problem_.task, how) : sha256(given(".in"));
    const auto new_answer_key = [&](const std::string& hash) {
      return how.needs_answer ? answer_key(problem_, how, test, hash) : sha256(given(".ans"));
    };
    const bool keeps_input = old_input && old_input->key == new_input_key;
    if (keeps_input && old_answer && old_answer->key == new_answer_key(old_input->hash)) return State::unchanged;

    MadeInput made;
    if (keeps_input && !how.plants_answer && !how.may_write_test) {
      made.input = read_file(input_file, kLargestData);
    } else {
      made = how.makes_input() ? make_inputs(executor, {&how, 1}, test).front() : MadeInput{given(".in")};
    }
    const State input_state = state_of(input_file, made.input);
    if (input_state == State::hand_made) return input_state;
    // Its answer came from a --reference.
    if (input_state == State::unchanged && how.needs_answer && !made.answer && !can_answer(how) && is_file(answer_file))
      return input_state;
    const std::string input = from_windows_text(made.input).value_or(made.input);
    if (writes_) require_valid(executor, test, input);
    const std::string answer = !how.needs_answer ? given(".ans")
                               : made.answer     ? *made.answer
                                                 : make_answer(executor, how, test, input);
    const State state = std::max(input_state, state_of(answer_file, answer));
    if (!writes_ || state == State::hand_made) return state;
    if (how.needs_answer && (!made.answer || how.plants_answer)) require_accepted(executor, test, input, answer);
    // Whatever cuts this short, an input never stands beside another's answer, nor without one.
    if (input_state == State::stale && !sources_.contains(made_.name_of(input_file))) made_.forget(input_file);
    write(planned.name + ".ans", answer, new_answer_key(sha256(made.input)));
    write(planned.name + ".in", made.input, new_input_key);
    return state;
  }

  void require_valid(const ProblemExecutor& executor, const TestCase& test, std::string_view input) const {
    std::optional<std::string> fault = fit_descriptions(problem_, test, input, Blanks::exact);
    if (!fault) fault = run_validators(executor, test, input, problem_.authoring.validators);
    if (fault) refuse_to_make(problem_, test, "its input is not valid: " + *fault);
  }

  void require_accepted(const ProblemExecutor& executor, const TestCase& test, std::string_view input,
                        std::string_view answer) const {
    const CheckResult result = check_answer(executor, test, input, answer);
    if (result.verdict != Verdict::AC)
      refuse_to_make(problem_, test, "the checker does not accept its answer: " + result.message);
  }

  // A test that the plan has lost goes, unless a part of it is made by hand.
  void remove_others(const std::set<std::string>& wanted) {
    const fs::path root = resolved(plan_.root);
    std::vector<fs::path> files = made_.all();
    std::erase_if(files, [&](const fs::path& file) {
      const auto is_hand_made = [&](const char* ending) {
        return made_.is_hand_made(fs::path(file).replace_extension(ending));
      };
      const bool is_planned = made_.find(file).value_or(MadeFiles::Entry()).key != MadeFiles::kUnplannedKey;
      return !is_within(file, root) || wanted.contains(made_.name_of(file)) || !is_planned || is_hand_made(".in") ||
             is_hand_made(".ans");
    });
    for (const fs::path& file : files) {
      const fs::path name = file.lexically_relative(root);
      if (name.extension() != ".ans" && made_.find(file))
        changes_.removed.push_back(name.extension() == ".in" ? name.parent_path() / name.stem() : name);
    }
    if (!writes_) return;
    // The inputs first: one without its answer would break the problem.
    std::ranges::partition(files, [](const fs::path& file) { return file.extension() == ".in"; });
    for (const fs::path& file : files) made_.forget(file);
  }

  void note(const std::string& name, State state) {
    if (state == State::unchanged) {
      ++changes_.unchanged;
    } else {
      (state == State::missing ? changes_.made
       : state == State::stale ? changes_.remade
                               : changes_.hand_made)
          .push_back(name);
    }
  }

  const Runtime& runtime_;
  const Problem& problem_;
  const Plan& plan_;
  bool writes_;
  MadeFiles made_;
  std::map<std::string, const TestCase*> settings_;
  std::set<std::string> sources_;  // of the files that the plan copies
  DataChanges changes_;
};

}  // namespace

DataChanges build_data(const Runtime& runtime, const Problem& problem) {
  if (problem.authoring.plan && !problem.authoring.plan->fault.empty()) throw InputError(problem.authoring.plan->fault);
  if (!problem.authoring.plan || (problem.authoring.plan->tests.empty() && !is_file(problem.info.folder / kPlanFile))) {
    throw InputError(
        fmt::format("{}: has no planned tests to make; list some in {}", problem.info.origin.string(), kPlanFile));
  }
  if (!is_folder(problem.info.origin))
    throw InputError(problem.info.origin.string() + ": is an archive; unpack it first");
  return DataBuilder(runtime, problem, true).run();
}

DataChanges find_stale_data(const Runtime& runtime, const Problem& problem) {
  return problem.authoring.plan && problem.authoring.plan->fault.empty() ? DataBuilder(runtime, problem, false).run()
                                                                         : DataChanges();
}

}  // namespace gavel

#include "runner/formats/luogu.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/common/settings.hpp"
#include "runner/formats/plain/plain.hpp"
#include "runner/model/subtasks.hpp"

namespace gavel {

bool is_luogu_problem(const fs::path& folder) {
  const Arguments keys{"timeLimit", "memoryLimit", "subtaskId", "score"};
  if (!mentions_any(folder / "config.yml", keys)) return false;
  const Yaml config = Yaml::load(folder / "config.yml");
  return config.is_map() && std::ranges::any_of(config.entries(), [&](const Yaml& entry) {
           return entry.is_map() && std::ranges::any_of(keys, [&](const std::string& key) { return bool(entry[key]); });
         });
}

void load_luogu(Problem& problem) {
  set_plain_defaults(problem);
  problem.task.limits.memory = mib(128);
  problem.task.limits.counts_stderr = false;
  problem.task.checking.arguments = {"lines"};
  if (is_file(problem.info.folder / "interactive_lib.cpp")) {
    throw InputError((problem.info.folder / "interactive_lib.cpp").string() +
                     ": Luogu's interactive libraries are not supported");
  }
  find_plain_checker(problem);
  find_plain_tests(problem);

  const Yaml config = Yaml::load(problem.info.folder / "config.yml");
  std::map<long, Subtask> subtasks;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < problem.task.tests.size(); ++index) {
    TestCase& test = problem.task.tests[index];
    const Yaml& entry = config[names.emplace_back(test.input.filename())];
    if (config && !entry["score"]) config.fail("Luogu's config.yml gives no score for " + names.back());
    warn_of_unknown_keys(problem, entry, {"timeLimit", "memoryLimit", "score", "subtaskId", "isPretest"});
    if (const auto time = entry["timeLimit"].number(1, 86'400'000)) test.time_limit = Seconds(*time / 1000);
    if (const auto memory = entry["memoryLimit"].integer(1024, 1 << 30)) test.memory_limit = kib(*memory);
    test.points = entry["score"].number(0, 1e15).value_or(100.0 / static_cast<double>(problem.task.tests.size()));
    const long id = entry["subtaskId"].integer(0, 1'000'000).value_or(0);
    subtasks.emplace(id, Subtask{.name = std::to_string(id), .scoring = Group::Scoring::sum})
        .first->second.tests.push_back(index);
  }
  config.refuse_unknown_keys(names);

  std::vector<Subtask> in_order;
  for (auto& [id, subtask] : subtasks) {
    for (const std::size_t test : subtask.tests) subtask.points += problem.task.tests[test].points;
    in_order.push_back(subtask);
  }
  score_by_subtasks(problem.task, in_order);
  if (!config || subtasks.size() == problem.task.tests.size()) return;
  // Tests that are bundled each carry their whole subtask's score, so only a sum gives a right program its 100.
  const double total = problem.task.scoring.max_score.value_or(0);
  if (total > 100 + 1e-6 || (total < 100 - 1e-6 && subtasks.size() > 1)) {
    config.fail(
        "these scores add up to " + to_text(total) +
        ", so its subtasks are not summed. Luogu keeps their rule on its site, and not in this file; give it in "
        "Hydro's config.yaml instead");
  }
}

}  // namespace gavel

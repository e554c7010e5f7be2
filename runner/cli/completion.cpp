#include "runner/cli/completion.hpp"

#include "runner/base/locations.hpp"
#include "runner/base/text.hpp"
#include "runner/formats/catalog.hpp"

namespace gavel::cli {
namespace {

// The script's table `facts`. The template explains the keys.
using Facts = std::map<std::string, std::vector<std::string>>;

std::string shell_word(std::string_view text) { return "'" + replace_all(text, "'", "'\\''") + "'"; }

void add_command(Facts& facts, const Subcommand& command) {
  facts["commands"].push_back(command.name);
  for (const std::string& word : split_words(command.operands)) {
    if (word.starts_with('-')) break;  // a required option
    facts["operands " + command.name].push_back(word);
  }
  for (const Option& option : all_options(command)) {
    facts["options " + command.name].push_back(option.spellings().front());
    for (const std::string& spelling : option.spellings()) {
      if (!option.value.empty()) facts["value " + command.name + " " + spelling] = {option.value};
      if (!option.choices.empty()) facts["choices " + command.name + " " + spelling] = option.choices;
    }
  }
}

void add_problem(Facts& facts, const Problem& problem) {
  facts["problems"].push_back(problem.task.name);
  for (const Generator& generator : problem.authoring.generators) {
    for (const auto& profile : generator.profiles) facts["profiles " + problem.task.name].push_back(profile.name);
  }
}

}  // namespace

std::string bash_completion(const std::vector<Subcommand>& commands) {
  Facts facts;
  for (const Subcommand& command : commands) add_command(facts, command);
  for (const fs::path& folder : built_in_folders()) add_problem(facts, load_problem(folder));
  std::vector<std::string> rows;
  for (const auto& [key, words] : facts) rows.push_back("[" + shell_word(key) + "]=" + shell_word(join(words, " ")));
  return replace_all(read_file(data_folder() / "cli/gavel.bash", mib(1)), "# {{facts}}", join(rows, "\n    "));
}

}  // namespace gavel::cli

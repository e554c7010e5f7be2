#include "runner/cli/command.hpp"

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <sstream>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/base/units.hpp"
#include "runner/engine/setting_value.hpp"

namespace gavel::cli {
namespace {

namespace po = boost::program_options;

po::options_description describe(const std::string& heading, const Options& options) {
  po::options_description description(heading, 100, 60);
  for (const Option& option : options) {
    if (option.value.empty()) {
      description.add_options()(option.name.c_str(), option.help.c_str());
    } else {
      description.add_options()(option.name.c_str(), po::value<std::string>()->value_name(option.value),
                                option.help.c_str());
    }
  }
  return description;
}

// These follow a command's own options, in the same order for every command.
const std::vector<OptionGroup>& shared_groups() {
  static const std::vector<OptionGroup> groups{
      {"Limits", {"time-limit", "memory-limit", "output-limit", "language-time", "language-memory", "ignore-stderr"}},
      {"Judging", {"compare", "pattern", "checker", "checker-convention", "interactor", "ignore-exit-code", "format"}},
      {"Input and output", {"file-io", "input-file", "output-file", "files-or-stdio", "dialogue", "encoding"}},
      {"Building", {"std", "build", "sanitize", "languages", "no-shortcuts"}},
      {"The sandbox", {"no-sandbox", "no-added-layers", "landlock-abi"}},
      {"Other options", {"quiet,q", "verbose,v", "help,h"}}};
  return groups;
}

// Moves the options that each group names out of `rest`. A group that gets none is left out.
std::vector<po::options_description> take_groups(const std::vector<OptionGroup>& groups, Options& rest) {
  std::vector<po::options_description> taken;
  for (const OptionGroup& group : groups) {
    Options members;
    for (const std::string& name : group.names) {
      const auto option = std::ranges::find(rest, name, &Option::name);
      if (option == rest.end()) continue;
      members.push_back(*option);
      rest.erase(option);
    }
    if (!members.empty()) taken.push_back(describe(group.heading, members));
  }
  return taken;
}

po::options_description describe_in_groups(const Subcommand& command) {
  Options rest = all_options(command);
  const auto own = take_groups(command.groups, rest);
  const auto shared = take_groups(shared_groups(), rest);
  po::options_description all(100, 60);
  for (const auto& group : own) all.add(group);
  if (!rest.empty()) all.add(describe(own.empty() ? "Options" : "More options", rest));
  for (const auto& group : shared) all.add(group);
  return all;
}

std::string usage(const Subcommand& command) {
  return "gavel " + command.name + (command.operands.empty() ? "" : " " + command.operands) + " [options]";
}

std::vector<po::option> read_words(const Subcommand& command, const std::vector<std::string>& words) {
  // With guessing, an abbreviation in someone's script would break once a later option shared it.
  const int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  try {
    return po::command_line_parser({words.begin() + 1, words.end()})
        .options(describe("", all_options(command)))
        .style(style)
        .run()
        .options;
  } catch (const po::unknown_option& error) {
    std::vector<std::string> names;
    for (const Option& option : all_options(command)) names.push_back(option.spellings().front());
    const std::string typed = split(error.get_option_name(), '=').front();
    throw InputError("gavel " + command.name + " has no option " + typed + "." + suggestion(typed, names));
  } catch (const po::error& error) {
    throw InputError(error.what());
  }
}

}  // namespace

std::string Invocation::text(const std::string& option) const { return has(option) ? values.at(option) : ""; }

std::optional<double> Invocation::number(const std::string& option, double low, double high) const {
  return has(option) ? std::optional(SettingValue(option, text(option)).number(low, high)) : std::nullopt;
}

std::optional<std::uint64_t> Invocation::whole(const std::string& option, std::uint64_t low, std::uint64_t high) const {
  return has(option) ? std::optional(SettingValue(option, text(option)).whole(low, high)) : std::nullopt;
}

std::vector<std::string> names_of(const Options& options) {
  std::vector<std::string> names;
  for (const Option& option : options) names.push_back(option.name);
  return names;
}

Options all_options(const Subcommand& command) {
  return command.options + Options{{"quiet,q", "", "print no progress, notes or warnings"},
                                   {"verbose,v", "", "log each program that is run"},
                                   {"help,h", "", "show this help"}};
}

Invocation parse(const Subcommand& command, const std::vector<std::string>& words) {
  Invocation invocation{.words = words};
  for (const po::option& option : read_words(command, words)) {
    const std::string value = option.value.empty() ? "" : option.value.front();
    if (!option.value.empty() && value.empty()) throw InputError("an argument is empty. Usage: " + usage(command));
    if (option.position_key >= 0) {
      // A message about a missing file would repeat its password.
      if (value.starts_with("nats://") || value.starts_with("tls://"))
        throw InputError("put --cluster before the server's URL");
      invocation.operands.push_back(value);
    } else {
      invocation.values[option.string_key] = value;
    }
  }
  const std::size_t count = invocation.operands.size();
  if (!invocation.has("help") && (count < command.fewest_operands || count > command.most_operands)) {
    refuse_operand_count(command, count < command.fewest_operands);
  }
  return invocation;
}

void refuse_operand_count(const Subcommand& command, bool too_few) {
  throw InputError(std::string(too_few ? "too few" : "too many") + " arguments. Usage: " + usage(command) +
                   "\nFor example: " + command.examples.front());
}

std::string help_text(const Subcommand& command) {
  std::ostringstream text;
  text << "Usage: " << usage(command) << "\n\n" << command.description << "\n\nExamples:\n";
  for (const std::string& example : command.examples) text << "  " << example << '\n';
  text << describe_in_groups(command);
  return text.str();
}

}  // namespace gavel::cli

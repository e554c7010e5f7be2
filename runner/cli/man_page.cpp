#include "runner/cli/man_page.hpp"

#include <algorithm>

#include "runner/base/locations.hpp"
#include "runner/base/text.hpp"
#include "runner/formats/catalog.hpp"

namespace gavel::cli {
namespace {

// Plain text as roff. Left alone, hyphens and quotes become typographic ones, which cannot be pasted into a shell.
std::string escaped(std::string_view text) {
  static const std::map<char, std::string_view> names{{'\\', "\\e"},  {'-', "\\-"},   {'\'', "\\(aq"}, {'"', "\\(dq"},
                                                      {'`', "\\(ga"}, {'~', "\\(ti"}, {'^', "\\(ha"}};
  std::string roff;
  for (const char& c : text) {
    if (c == '.' && (roff.empty() || roff.back() == '\n')) roff += "\\&";
    roff += names.contains(c) ? names.at(c) : std::string_view(&c, 1);
  }
  return roff;
}

std::string bold(std::string_view text) { return "\\fB" + escaped(text) + "\\fR"; }
std::string italic(std::string_view text) { return "\\fI" + escaped(text) + "\\fR"; }
std::string item(const std::string& tag, std::string_view text) { return ".TP\n" + tag + "\n" + escaped(text) + "\n"; }

std::string option_item(const Option& option) {
  std::vector<std::string> spellings = option.spellings();
  for (std::string& spelling : spellings) spelling = bold(spelling);
  return item(join(spellings, ", ") + (option.value.empty() ? "" : " " + italic(option.value)), option.help);
}

bool is_among(const Options& options, const Option& option) {
  return std::ranges::find(options, option) != options.end();
}

// Those that mean the same to several commands. They are described once.
Options shared_options(const std::vector<Subcommand>& commands) {
  Options seen;
  Options shared;
  for (const Subcommand& command : commands) {
    for (const Option& option : all_options(command)) {
      if (is_among(seen, option) && !is_among(shared, option)) shared.push_back(option);
      seen.push_back(option);
    }
  }
  std::ranges::sort(shared, {}, &Option::name);
  return shared;
}

std::string synopsis(const Subcommand& command) {
  return bold("gavel " + command.name) + (command.operands.empty() ? "" : " " + italic(command.operands)) + " [" +
         italic("options") + "]\n";
}

std::string section(const Subcommand& command, const Options& shared) {
  std::string roff = ".SS \"" + escaped(command.name + ": " + command.summary) + "\"\n" + synopsis(command) + ".PP\n" +
                     escaped(command.description) + "\n";
  std::vector<std::string> others;
  for (const Option& option : all_options(command)) {
    if (is_among(shared, option)) {
      others.push_back(bold(option.spellings().front()));
    } else {
      roff += option_item(option);
    }
  }
  return roff + ".PP\nShared options: " + join(others, ", ") + ".\n.PP\nExamples:\n.RS 2\n" +
         replace_all(escaped(join(command.examples, "\n")), "\n", "\n.br\n") + "\n.RE\n";
}

}  // namespace

std::string man_page(const std::vector<Subcommand>& commands, const std::string& version) {
  const Options shared = shared_options(commands);
  Substitutions parts{{"version", version}};
  for (const Subcommand& command : commands) {
    parts["synopsis"] += synopsis(command) + ".br\n";
    parts["commands"] += section(command, shared);
  }
  for (const Option& option : shared) parts["shared_options"] += option_item(option);
  std::string& problems = parts["problems"];
  for (const fs::path& folder : built_in_folders()) {
    const Problem problem = load_problem(folder);
    problems += item(bold(problem.task.name), problem.info.title);
  }
  // A placeholder ends its own line, and roff would print an empty one.
  for (auto& [name, text] : parts) text = std::string(trim(text));
  return substitute(read_file(data_folder() / "cli/gavel.1", mib(1)), parts, "{{", "}}");
}

}  // namespace gavel::cli

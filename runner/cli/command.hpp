#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/engine/option.hpp"

// Describing a command, and reading what the user typed for it.
namespace gavel::cli {

enum ExitCode { kDone = 0, kFinding = 1, kBadInput = 2, kJudgeFailed = 3 };

// A value that is not of the wanted kind is an InputError that names the option.
struct Invocation {
  std::vector<std::string> words;  // all but the program's name, as typed
  std::vector<std::string> operands;
  std::map<std::string, std::string> values;

  bool has(const std::string& option) const { return values.contains(option); }
  // Empty if the option was not given.
  std::string text(const std::string& option) const;
  std::optional<double> number(const std::string& option, double low, double high) const;
  std::optional<std::uint64_t> whole(const std::string& option, std::uint64_t low, std::uint64_t high) const;
};

// A heading in the help, and the options beneath it.
struct OptionGroup {
  std::string heading;
  std::vector<std::string> names;  // as in Option::name
};

std::vector<std::string> names_of(const Options& options);

struct Subcommand {
  std::string name;
  std::string operands;  // as the help shows them
  std::size_t fewest_operands = 0;
  std::size_t most_operands = 0;
  std::string summary;
  std::string description;
  std::vector<std::string> examples;
  Options options;
  std::vector<OptionGroup> groups;  // its help starts with these, and shows an option in the first that names it
  ExitCode (*run)(const Invocation&) = nullptr;
};

// The command's own options, then those that every command has.
Options all_options(const Subcommand& command);

// `words` starts with the command's name. With --help, the operands are not checked.
Invocation parse(const Subcommand& command, const std::vector<std::string>& words);

[[noreturn]] void refuse_operand_count(const Subcommand& command, bool too_few);

std::string help_text(const Subcommand& command);

// Each is defined in the file of its name.
Subcommand build_command();
Subcommand cache_command();
Subcommand check_command();
Subcommand describe_command();
Subcommand doctor_command();
Subcommand export_command();
Subcommand gen_command();
Subcommand grade_command();
Subcommand harden_command();
Subcommand init_command();
Subcommand list_command();
Subcommand new_command();
Subcommand solve_command();
Subcommand stress_command();
Subcommand verify_command();
Subcommand worker_command();

}  // namespace gavel::cli

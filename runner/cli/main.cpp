#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/log.hpp"
#include "runner/base/text.hpp"
#include "runner/base/watched_stream.hpp"
#include "runner/cli/command.hpp"
#include "runner/cli/completion.hpp"
#include "runner/cli/man_page.hpp"
#include "runner/sandbox/ulimits.hpp"

namespace gavel::cli {
namespace {

struct CommandGroup {
  std::string heading;
  std::vector<Subcommand> commands;
};

std::vector<CommandGroup> command_groups() {
  return {{"Grading", {grade_command(), init_command(), worker_command()}},
          {"Stress testing", {stress_command(), harden_command(), gen_command(), describe_command()}},
          {"Checking answers, and making problems",
           {check_command(), solve_command(), new_command(), build_command(), verify_command(), export_command()}},
          {"This installation", {doctor_command(), list_command(), cache_command()}}};
}

std::vector<Subcommand> all_commands() {
  std::vector<Subcommand> commands;
  for (CommandGroup& group : command_groups()) std::ranges::move(group.commands, std::back_inserter(commands));
  return commands;
}

std::string overview() {
  std::string text =
      "gavel grades programs on problems, in a sandbox, and says why it rejects each.\n\n"
      "Usage: gavel COMMAND [arguments]\n";
  for (const CommandGroup& group : command_groups()) {
    text += "\n" + group.heading + ":\n";
    for (const Subcommand& command : group.commands) text += fmt::format("  {:10}{}\n", command.name, command.summary);
  }
  return text + "\nFor example: " + grade_command().examples.front() +
         "\nEach command has a --help of its own, and gavel --version prints the version.\n";
}

// What the program prints about itself, if `word` asks for that.
std::optional<std::string> about(const std::string& word, const std::vector<Subcommand>& commands) {
  if (word == "--help" || word == "-h" || word == "help") return overview();
  if (word == "--version") return "gavel " GAVEL_VERSION "\n";
  if (word == "--man-page") return man_page(commands, GAVEL_VERSION);
  if (word == "--bash-completion") return bash_completion(commands);
  return std::nullopt;
}

ExitCode dispatch(std::vector<std::string> words) {
  const std::vector<Subcommand> commands = all_commands();
  if (words.empty()) {
    std::cerr << overview();
    return kBadInput;
  }
  if (words[0] == "help" && words.size() > 1) words = {words[1], "--help"};
  if (const std::optional<std::string> text = about(words[0], commands)) {
    std::cout << *text;
    return kDone;
  }
  const auto command = std::ranges::find(commands, words[0], &Subcommand::name);
  if (command == commands.end()) {
    std::vector<std::string> names(commands.size());
    std::ranges::transform(commands, names.begin(), &Subcommand::name);
    throw InputError("no command '" + words[0] + "': there are " + join(names, ", ") + "." +
                     suggestion(words[0], names));
  }
  const Invocation invocation = parse(*command, words);
  if (invocation.has("help")) {
    std::cout << help_text(*command);
    return kDone;
  }
  if (invocation.has("quiet")) set_verbosity(Verbosity::quiet);
  if (invocation.has("verbose")) set_verbosity(Verbosity::verbose);
  return command->run(invocation);
}

void prepare_process() {
  // Were a standard stream closed, the next file to be opened would take its place.
  for (int stream = 0; stream < 3; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  raise_soft_limits();
  // A write that fails must unwind, so that temporary files are removed.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  catch_interrupts();
}

// Ctrl-C also reaches a program that gavel is just starting, whose end would then pass for a failure.
ExitCode dispatch_until_interrupted(const std::vector<std::string>& words) {
  try {
    const ExitCode code = dispatch(words);
    throw_if_interrupted();
    return code;
  } catch (const std::exception&) {
    throw_if_interrupted();
    throw;
  }
}

int run(const std::vector<std::string>& words) {
  prepare_process();
  WatchedStream output(std::cout);
  try {
    const ExitCode code = dispatch_until_interrupted(words);
    const int error = output.flush();
    if (error != 0 && error != EPIPE) throw JudgeError("cannot write to stdout: " + errno_text(error));
    return code;
  } catch (const Interrupted& interrupt) {
    log_error("interrupted");
    return 128 + interrupt.signal;
  } catch (const InputError& error) {
    log_error(error.what());
    return kBadInput;
  } catch (const std::exception& error) {
    log_error(error.what());
    return kJudgeFailed;
  }
}

}  // namespace
}  // namespace gavel::cli

int main(int argc, char** argv) { return gavel::cli::run({argv + 1, argv + argc}); }

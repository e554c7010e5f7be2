#include "runner/engine/export.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/model/description.hpp"

namespace gavel::cli {
namespace {

ExitCode run_export(const Invocation& invocation) {
  const std::string& destination = invocation.operands[1];
  if (invocation.has("samples")) {
    for (const std::string other : {"format", "spec"}) {
      if (invocation.has(other)) throw InputError("give --samples or --" + other + ", not both");
    }
    export_kit({invocation.operands[0], destination, read_engine_options(invocation)}, status_line());
    log_note("wrote the visible tests to " + destination);
    return kDone;
  }
  const std::map<std::string, Format> formats{
      {"2025-09", Format::kattis}, {"legacy", Format::legacy}, {"plain", Format::plain}};
  const std::string format = invocation.has("format") ? invocation.text("format") : "2025-09";
  if (!formats.contains(format)) throw InputError("--format takes 2025-09, legacy or plain, not '" + format + "'");

  ExportRequest request{{invocation.operands[0]}, formats.at(format), destination, read_engine_options(invocation)};
  if (invocation.has("spec")) request.problem.overrides.description = description_from(invocation.text("spec"));
  log_note("wrote " + export_package(request, status_line()) + " to " + destination + ", in the " + format + " format");
  return kDone;
}

}  // namespace

Subcommand export_command() {
  return {
      .name = "export",
      .operands = "PROBLEM DEST",
      .fewest_operands = 2,
      .most_operands = 2,
      .summary = "write a problem out for another judge",
      .description =
          "Writes the problem to DEST, a new folder or .zip file: as a self-contained Kattis package, or as\n"
          "numbered .in and .out files with a checker.cpp in the testlib convention, for judges like Hydro.\n"
          "With --samples it writes a kit for students, and PROBLEM may be a course file.",
      .examples = {"gavel export pusher out/pusher --format legacy", "gavel export sokoban sokoban-data --format plain",
                   "gavel export course.yaml kit.zip --samples"},
      .options = Options{{"format", "NAME", "2025-09 (the default), legacy or plain", {"2025-09", "legacy", "plain"}},
                         {"samples", "", "write only the visible tests, with what it takes to try a program on them"}} +
                 spec_option() + jobs_option() + engine_options(),
      .run = run_export};
}

}  // namespace gavel::cli

#include "runner/execute/tools.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/language/diagnostics.hpp"

namespace gavel {
namespace {

// A lone script or executable in no language of the table runs as a "run" script would.
Source runnable_source(const Problem& problem, const ProgramSpec& spec, const Languages& languages) {
  Source source = source_of(problem, spec);
  if (source.files.size() != 1 || source.uses_scripts() || language_of(source, languages) != nullptr) return source;
  SourceFile& file = source.files.front();
  if (file.content.starts_with("#!") || file.content.starts_with("\177ELF") || file.name.ends_with(".sh")) {
    file.name = "run";
    source.may_use_scripts = true;
  }
  return source;
}

// A folder may hold leftovers in any language, and a script may hold a program of its own, so the files alone cannot
// tell.
bool scripts_seem_to_use(const Source& source, const Language& language, const Languages& languages) {
  const std::string program = fs::path(language.program).filename();
  const bool named = std::ranges::any_of(source.files, [&](const SourceFile& file) {
    return (file.name == "build" || file.name == "run") && contains(file.content, program);
  });
  const bool present = std::ranges::any_of(
      source.files, [&](const SourceFile& file) { return languages.of_file(file.name) == &language; });
  return is_promised_to_scripts(language) ? named || present : named && present;
}

}  // namespace

bool is_runnable(const Problem& problem, const ProgramSpec& spec, const Languages& languages) {
  if (!spec.binary.empty()) return true;
  const Source source = runnable_source(problem, spec, languages);
  return source.uses_scripts() || language_of(source, languages) != nullptr;
}

std::vector<const Language*> languages_needed(const Problem& problem, const ProgramSpec& spec,
                                              const Languages& languages) {
  if (!spec.binary.empty()) return {};
  const Source source = runnable_source(problem, spec, languages);
  std::vector<const Language*> needed;
  for (const Language& language : languages.all()) {
    if (source.uses_scripts() ? scripts_seem_to_use(source, language, languages)
                              : language_of(source, languages) == &language) {
      needed.push_back(&language);
    }
  }
  return needed;
}

Source source_of(const Problem& problem, const ProgramSpec& spec) {
  Source source{.files = read_source_files(spec.path), .language = spec.language, .entry = spec.entry};
  source.may_use_scripts = is_folder(spec.path);
  for (const fs::path& extra : spec.extra_files) {
    if (!source.has(extra.filename().native())) source.add({extra.filename(), read_file(extra, kLargestProgram)});
  }
  fill_in_constants(problem, source);
  return source;
}

void fill_in_constants(const Problem& problem, Source& source) {
  if (problem.constants.empty()) return;
  for (SourceFile& file : source.files) {
    if (file.content.find('\0') == file.content.npos)
      file.content = substitute(file.content, problem.constants, "{{", "}}");
  }
}

const Program& Tools::get(Box& box, const Problem& problem, const ProgramSpec& spec, std::string_view role) {
  return *programs_.get(spec.path, [&] {
    if (auto ready = spec.binary.empty() ? nullptr : ready_built(spec.binary)) return ready;
    Build build;
    try {
      const Source source = runnable_source(problem, spec, builder_.languages());
      const CompileLimits limits{.time = std::max(problem.limits.compile_time, Seconds(60))};
      build = builder_.build(box, source, limits);
      if (build.doubtful) build = builder_.build(box, source, limits);
    } catch (const MachineTrouble& trouble) {
      throw MachineTrouble(fmt::format("the {} {} cannot be built: {}", role, spec.path.string(), trouble.what()));
    } catch (const JudgeError& error) {
      build.error = error.what();
    }
    if (build.program) return build.program;
    throw JudgeError(fmt::format("the {} {} cannot be built: {}", role, spec.path.string(), build.error));
  });
}

Command tool_command(const Problem& problem, const Program& program, const Arguments& arguments,
                     const fs::path& scratch) {
  const Limits& limits = problem.limits;
  // The Kattis format counts a checker's files as output, but a large input may have to be passed on to the next pass.
  Command command = program.command(Profile::tool, {limits.tool_time, limits.tool_time + Seconds(1), limits.tool_memory,
                                                    limits.tool_output, limits.tool_output + kLargestData});
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  work_in(command, scratch);
  return command;
}

ToolRun run_on_text(Box& box, Command command, std::string_view input) {
  const Fd input_file = sealed_file(input);
  const Fd output_file = memory_file();
  command.input = input_file.get();
  command.output = output_file.get();
  command.limits.output = kLargestData;
  Outcome outcome = box.run(command);
  return {std::move(outcome), read_whole(output_file.get())};
}

}  // namespace gavel

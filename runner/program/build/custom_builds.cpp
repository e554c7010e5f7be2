// Programs that say for themselves how they are built: by scripts, a Makefile or a command.

#include <link.h>

#include <algorithm>
#include <cstring>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/unicode.hpp"
#include "runner/program/build/program_folder.hpp"
#include "runner/program/source/outline.hpp"

namespace gavel {
namespace {

constexpr int kCommandNotFound = 127;

// Empty unless the script's first line names an interpreter that is not there.
std::string interpreter_fault(const fs::path& script) {
  const std::string start = read_start(open_file(script).get(), kib(1));
  if (!start.starts_with("#!")) return {};
  const std::size_t from = std::min(start.find_first_not_of(" \t", 2), start.size());
  const std::string name = start.substr(from, start.find_first_of(" \t\n", from) - from);
  if (is_file(script.parent_path() / name)) return {};
  if (name.ends_with('\r')) return "the script's #! line ends in a carriage return; save it with Unix line ends";
  return "the script's #! line names the interpreter '" + excerpt(name, 200) + "', which does not exist";
}

// These flags make a program that needs more of the system than a submission gets.
std::string without_instrumentation(std::string makefile) {
  for (const std::string_view flag : {"-fsanitize=", "--coverage", "-fprofile-arcs", " -pg"}) {
    for (std::size_t at = 0; (at = makefile.find(flag, at)) != makefile.npos;)
      makefile.erase(at, std::min(makefile.find_first_of(" \t\n)\"'", at + 1), makefile.size()) - at);
  }
  return makefile;
}

// Another program of the hand-in would be built in this one's place, and "gcc *.c" would take any spare source.
std::vector<SourceFile> as_make_wants_them(const Source& source, const Languages& languages,
                                           std::vector<std::string>& notes) {
  std::vector<SourceFile> files;
  for (SourceFile file : source.files) {
    const Language* language = languages.of_file(file.name);
    const bool is_spare = source.is_spare(file.name) && language != nullptr && is_c_family(language);
    if (is_spare && (!source.command.empty() || outline(read_code(file.content, language), language).can_start)) {
      notes.push_back("built without " + file.name);
      continue;
    }
    if (language != nullptr || is_header_name(file.name) || is_makefile(file.name))
      file.content = decode_source(file.content, source.encoding);
    if (is_makefile(file.name)) {
      const std::string lines = replace_all(file.content, "\r\n", "\n");
      file.content = without_instrumentation(lines);
      if (file.content != lines)
        notes.push_back("the flags for sanitizers and profiling are taken out of " + file.name);
    }
    files.push_back(std::move(file));
  }
  return files;
}

bool is_linked_program(const fs::directory_entry& entry) {
  if (entry.is_symlink() || !entry.is_regular_file() || contains(entry.path().filename().native(), ".so")) return false;
  const std::string start = read_start(open_file(entry.path()).get(), Bytes{sizeof(ElfW(Ehdr))});
  ElfW(Ehdr) header{};
  std::memcpy(&header, start.data(), start.size());
  return start.starts_with(ELFMAG) && (header.e_type == ET_EXEC || header.e_type == ET_DYN);
}

// Of several, the one that is named most like the program. Empty if there is none, and an InputError if nothing tells.
fs::path made_program(const fs::path& folder, const Source& source) {
  std::map<int, std::vector<std::string>, std::greater<>> by_merit;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    const std::string name = entry.path().lexically_relative(folder);
    if (source.has(name) || contains(name, "CMakeFiles/") || !is_linked_program(entry)) continue;
    const std::string stem = to_lower(entry.path().stem().native());
    const auto is_named = [&](const fs::path& like) { return stem == to_lower(like.stem().native()); };
    const int merit = is_named(source.problem) ? 3 : is_named(source.entry) || is_named("main") ? 2 : 1;
    if (merit > 1 || !(contains(stem, "test") || contains(stem, "check"))) by_merit[merit].push_back(name);
  }
  if (by_merit.empty()) return {};
  std::vector<std::string>& best = by_merit.begin()->second;
  std::ranges::sort(best);
  if (best.size() == 1) return folder / best.front();
  throw InputError("the build made several programs (" + excerpt(join(best, ", "), 200) + "); call the one to run " +
                   source.problem);
}

}  // namespace

std::vector<const Toolchain*> Builder::toolchains_for_scripts(const Source& source) {
  std::vector<const Toolchain*> toolchains;
  for (const Language& language : languages_.all()) {
    const auto is_used = [&](const SourceFile& file) { return languages_.of_file(file.name) == &language; };
    try {
      if (is_promised_to_scripts(language) || std::ranges::any_of(source.files, is_used))
        toolchains.push_back(&toolchain(language));
    } catch (const JudgeError&) {
      continue;  // if the script needs it after all, its own error says so
    }
  }
  // A toolchain in a private home must come before the system's folder in PATH.
  std::ranges::stable_partition(
      toolchains, [](const Toolchain* toolchain) { return toolchain->runtime.parent_path() != "/usr/bin"; });
  return toolchains;
}

// Not cached: a script may write its folder's path into what it makes.
Build Builder::build_with_scripts(Box& box, const Source& source, const CompileLimits& limits) {
  const std::shared_ptr<Program> program = empty_program(toolchains_for_scripts(source), source.files);
  const fs::path& folder = program->folder.path();
  write_files(source.files, folder);
  const auto invocation = [&](const std::string& script) -> std::vector<std::string> {
    make_executable(folder / script);
    if (can_be_started(folder / script)) return {"{folder}/" + script};
    return {"/bin/sh", "{folder}/" + script};
  };

  Outcome outcome;
  if (source.has("build")) {
    if (std::string fault = interpreter_fault(folder / "build"); !fault.empty()) return {.error = std::move(fault)};
    program->arguments = invocation("build");
    outcome = run_build_step(box, program->command(Profile::tool, {}), folder, limits);
    if (!outcome.exited_with(0)) return failed_build(outcome, limits);
    for (const fs::path& file : list_files(folder)) make_executable(file);
  }
  if (!is_file(folder / "run")) return {.error = "the build script made no file named 'run'", .log = outcome.errors};
  if (std::string fault = interpreter_fault(folder / "run"); !fault.empty()) return {.error = std::move(fault)};
  program->arguments = invocation("run");
  freeze_access_times(folder);
  return {.program = program, .log = outcome.errors};
}

std::string Builder::command_key(const Source& source) {
  Fingerprint key;
  key.add({source.command, source.problem, source.entry, source.encoding, source.judge_macro, find_on_path("make")})
      .add(source.spare);
  for (const SourceFile& file : source.files) key.add(file.name).add(file.content);
  for (const Toolchain* used : toolchains_for_scripts(source)) key.add(used->identity).add(used->libraries);
  return key.finish();
}

// Only the program leaves the folder that the command wrote in.
Build Builder::build_by_command(Box& box, const Source& source, const CompileLimits& limits) {
  const std::vector<const Toolchain*> toolchains = toolchains_for_scripts(source);
  const std::shared_ptr<Program> program = empty_program(toolchains, source.files);
  const fs::path& folder = program->folder.path();
  program->language = language_of(source, languages_);
  program->arguments = {std::string("{folder}/") + kCompilerOutput};
  const std::string key = sha256(command_key(source) + to_text(limits.time) + to_text(limits.memory));
  std::vector<std::string> notes = source.notes;
  if (source.command.empty()) notes.emplace_back("built by its Makefile");
  const std::vector<SourceFile> files = as_make_wants_them(source, languages_, notes);
  program->working_folder = stage(source, *program->language, languages_).working_folder;
  std::optional<std::string> log = cache_.restore(key, folder);
  if (!log) {
    const std::shared_ptr<Program> work = empty_program(toolchains, {});
    write_files(files, work->folder.path());
    const std::string flags = source.judge_macro.empty() ? "-O2" : "-O2 -D" + source.judge_macro;
    Command command = work->command(Profile::tool, {});
    command.arguments = {"/bin/sh", "-c", source.command.empty() ? "make -s -k" : source.command};
    command.folder = work->folder.path() / source.build_folder().value();
    command.environment.insert(command.environment.end(),
                               {"CC=gcc", "CXX=g++", "CFLAGS=" + flags, "CXXFLAGS=" + flags});
    const Outcome outcome = run_build_step(box, command, work->folder.path(), limits);
    // make itself exits with another code if a command of the Makefile is missing.
    if (outcome.exited_with(kCommandNotFound)) {
      const std::string what = source.command.empty() ? "its Makefile" : "the problem's build command";
      throw JudgeError(what + " cannot be run: " + excerpt(trim(outcome.errors), 200));
    }
    // Its other targets' main programs are not there.
    const bool lacks_others = source.command.empty() && outcome.exited() && contains(outcome.errors, "No rule to make");
    if (!outcome.exited_with(0) && !lacks_others) return failed_build(outcome, limits);
    try {
      const fs::path made = made_program(work->folder.path(), source);
      if (made.empty() && lacks_others) return failed_build(outcome, limits);
      if (made.empty()) return {.error = "the build made no program", .log = outcome.errors};
      write_files(source.files, folder);
      copy_contents(open_file(made).get(), create_file(folder / kCompilerOutput, true).get());
    } catch (const InputError& error) {
      return {.error = error.what(), .log = outcome.errors};
    }
    make_executable(folder / kCompilerOutput);
    cache_.save(key, folder, log.emplace(lacks_others ? "" : outcome.errors));
  }
  freeze_access_times(folder);
  return {.program = program, .log = *log, .note = join(notes, "\n")};
}

}  // namespace gavel

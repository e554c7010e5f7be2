#include "runner/language/builder.hpp"

#include <fcntl.h>
#include <link.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/unicode.hpp"
#include "runner/language/diagnostics.hpp"

namespace gavel {

struct Builder::Plan {
  const Language& language;
  const Toolchain& toolchain;
  Staged staged;
  std::string key;
  std::string header_key;  // empty unless a precompiled header would leave the source's meaning as it is
};

namespace {

// Compilers do without these, so that including one fails at once.
const std::vector<std::string> kDevices{"/dev/zero", "/dev/random", "/dev/urandom"};

void write_files(const std::vector<SourceFile>& files, const fs::path& folder) {
  for (const SourceFile& file : files) {
    fs::create_directories((folder / file.name).parent_path());
    write_file(folder / file.name, file.content, file.executable);
  }
}

std::shared_ptr<Program> empty_program(const std::vector<const Toolchain*>& toolchains,
                                       const std::vector<SourceFile>& files) {
  auto program = std::make_shared<Program>();
  program->values = {{"folder", program->folder.path()}};
  program->environment = fixed_environment(toolchains);
  program->readable = toolchains.empty() ? system_paths() : std::vector<std::string>();
  for (const Toolchain* toolchain : toolchains) {
    std::ranges::copy(toolchain->readable, std::back_inserter(program->readable));
  }
  std::ranges::copy(kDevices, std::back_inserter(program->readable));
  program->readable.push_back(program->folder.path());
  for (const SourceFile& file : files) program->own_files.push_back(file.name);
  return program;
}

// Without supervision a tool's chmod does nothing, so what it made gets its permission here.
void make_executable(const fs::path& file) {
  if (is_file(file)) fs::permissions(file, fs::perms::owner_all, fs::perm_options::add);
}

bool can_be_started(const fs::path& file) {
  const std::string start = is_file(file) ? read_start(open_file(file).get(), Bytes{SELFMAG}) : "";
  return start.starts_with("#!") || start == ELFMAG;
}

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

// Reading a file can change its access time, by which a program could leave word for its next run. The kernel leaves
// one in the future alone, unless the disk is mounted with strictatime; there the file's own flag serves, if it has
// one.
void freeze_access_times(const fs::path& path) {
  if (fs::is_directory(fs::symlink_status(path))) {
    for (const auto& entry : fs::directory_iterator(path)) freeze_access_times(entry.path());
  }
  const Fd file(open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  const std::array<timespec, 2> times{{{INT32_MAX, 0}, {0, UTIME_OMIT}}};
  futimens(file.get(), times.data());
  int flags = 0;
  if (ioctl(file.get(), FS_IOC_GETFLAGS, &flags) != 0) return;
  flags |= FS_NOATIME_FL;
  ioctl(file.get(), FS_IOC_SETFLAGS, &flags);
}

Build failed_build(const Outcome& outcome, const CompileLimits& limits) {
  const bool timed_out = outcome.stopped_by == Limit::cpu || outcome.stopped_by == Limit::wall;
  const bool killed = outcome.stopped_by == Limit::none &&
                      (outcome.signal != 0 || contains(outcome.errors, "signal terminated program"));
  return {.error = explain_build_failure(outcome, limits),
          .log = outcome.errors,
          .hit_limit = !outcome.exited() || killed || outcome.disturbed,
          .doubtful = outcome.disturbed || killed || (timed_out && outcome.machine_busy)};
}

// Messages should name the file as its author did.
std::string with_original_name(std::string_view text, const Staged& staged) {
  if (staged.original_name.empty()) return std::string(text);
  const std::string& name = staged.files.front().name;
  return replace_all(replace_all(text, "./" + name, name), name, excerpt(staged.original_name, 100));
}

// These spare the commonest mistakes two more runs of the compiler.
bool fails_in_any_standard(std::string_view error) {
  return std::ranges::any_of(std::array{"No such file", "was not declared", "stray ", "expected ‘;’", "expected ';'"},
                             [&](const char* words) { return contains(error, words); });
}

void apply_variant(Language& language, const Language::Variant& variant) {
  if (!language.compile.empty()) std::ranges::copy(variant.flags, std::back_inserter(language.compile));
  if (variant.link) language.link = {{.flags = *variant.link}};
  if (!variant.adds.empty()) language.added_files.push_back(variant.adds);
  if (!variant.run.empty()) language.run = expand(variant.run, {{"needs", find_on_path(variant.needs)}});
}

bool blames_header(const Outcome& outcome) {
  return std::ranges::any_of(
      std::array{".gch", "PCH", "precompiled header", "internal compiler error", "precompiled.h: "},
      [&](const char* words) { return contains(outcome.errors, words); });
}

}  // namespace

const Toolchain& Builder::toolchain(const Language& language) {
  return toolchains_.get(language.id, [&] { return find_toolchain(language); });
}

// The row with the source's standard, macro and variants in its flags.
const Language* Builder::adapted_to(const Source& source, const Language& language) {
  const auto is_of_family = [&](const std::string& flag) {
    return flag.starts_with("-std=") && contains(flag, "++") == contains(source.standard, "++");
  };
  const bool has_standard = !source.standard.empty() && std::ranges::any_of(language.compile, is_of_family);
  if (!has_standard && source.judge_macro == kUsualJudgeMacro && source.variants.empty()) return &language;
  return &adapted_.get(join({language.id, source.standard, source.judge_macro, join(source.variants, "+")}, " "), [&] {
    Language changed = language;
    for (const std::string& name : source.variants) apply_variant(changed, language.variants.at(name));
    if (has_standard) {
      std::ranges::replace_if(changed.compile, is_of_family, "-std=" + source.standard);
      changed.older_standards.clear();
    }
    for (std::vector<std::string>* command : {&changed.compile, &changed.run}) {
      if (source.judge_macro.empty())
        std::erase_if(*command, [](const std::string& flag) { return contains(flag, kUsualJudgeMacro); });
      for (std::string& flag : *command) flag = replace_all(flag, kUsualJudgeMacro, source.judge_macro);
    }
    return changed;
  });
}

Builder::Plan Builder::plan(const Source& source) {
  const Language* language = language_of(source, languages_);
  if (language == nullptr) {
    throw JudgeError(source.language.empty() ? "the program is in no one language of the language table"
                                             : "the language table has no row '" + source.language + "'");
  }
  language = adapted_to(source, *language);
  Plan plan{*language, toolchain(*language), stage(source, *language, languages_)};
  for (const std::string& name : language->added_files) {
    plan.staged.files.push_back({name, read_file(data_folder() / "language" / name, mib(1))});
    plan.staged.sources.push_back(name);
  }
  const auto compiler = [&] {
    Fingerprint fingerprint;
    fingerprint.add(plan.toolchain.identity)
        .add(plan.toolchain.libraries)
        .add(language->compile)
        .add(language->environment);
    return fingerprint;
  };
  Fingerprint key = compiler().add(plan.staged.entry).add(plan.staged.sources);
  for (const Language::Link& way : language->link) key.add(way.first).add(way.flags).add(way.after);
  for (const SourceFile& file : plan.staged.files) key.add(file.name).add(file.content);
  plan.key = key.finish();

  // Anything in front of the #include (a macro, a pragma), or a header of the program's own, could change it.
  if (!language->precompiled_header.empty() && plan.staged.files.size() == 1 &&
      starts_with_include(plan.staged.files.front().content, language->precompiled_header)) {
    plan.header_key = compiler().add(language->precompiled_header).add(language->precompile_flags).finish();
  }
  return plan;
}

void Builder::expect(const Source& source) {
  const Plan planned = plan(source);
  if (!planned.header_key.empty() && !cache_.has(planned.key)) headers_.expect(planned.header_key);
}

std::string Builder::fingerprint(const Source& source) {
  Fingerprint fingerprint;
  if (source.uses_scripts()) {
    for (const SourceFile& file : source.files) fingerprint.add(file.name).add(file.content);
    for (const Toolchain* used : toolchains_for_scripts(source)) fingerprint.add(used->identity).add(used->libraries);
    return fingerprint.finish();
  }
  const Plan planned = plan(source);
  const Language& language = planned.language;
  fingerprint.add(planned.key)
      .add(language.run)
      .add(language.readable)
      .add(language.out_of_memory)
      .add(language.older_standards);
  return fingerprint.add({to_text(language.extra_heap), to_text(language.extra_memory), to_text(language.extra_time)})
      .finish();
}

Build Builder::build(Box& box, const Source& source, const CompileLimits& limits) {
  if (source.uses_scripts()) return build_with_scripts(box, source, limits);
  const Plan planned = plan(source);
  if (planned.staged.sources.empty()) return {.error = "no file is written in " + planned.language.name};
  Build build = build_as_planned(box, planned, limits);
  for (const std::string& standard : planned.language.older_standards) {
    if (build.program || build.hit_limit || fails_in_any_standard(build.error)) break;
    Source older = source;
    older.standard = standard;
    Build again = build_as_planned(box, plan(older), limits);
    if (again.program) again.note = "compiled with -std=" + standard + ", since the usual standard refuses it";
    if (again.program || again.doubtful) build = std::move(again);
  }
  return build;
}

Build Builder::build_as_planned(Box& box, const Plan& planned, const CompileLimits& limits) {
  Build build = compile(box, planned, limits);
  if (build.program) freeze_access_times(build.program->folder.path());
  if (!build.program) require_working(box, planned.language);
  build.error = with_original_name(build.error, planned.staged);
  build.log = with_original_name(build.log, planned.staged);
  return build;
}

Build Builder::compile(Box& box, const Plan& plan, const CompileLimits& limits) {
  const std::shared_ptr<Program> program = empty_program({&plan.toolchain}, plan.staged.files);
  const fs::path& folder = program->folder.path();
  program->language = &plan.language;
  program->arguments = plan.language.run;
  std::ranges::copy(plan.language.environment, std::back_inserter(program->environment));
  program->values.merge(plan.toolchain.values());
  program->values.insert({{"entry", plan.staged.entry}, {"output", kCompilerOutput}});

  // A build that fits some limits may not fit others.
  const std::string key =
      limits == CompileLimits{} ? plan.key : sha256(plan.key + to_text(limits.time) + to_text(limits.memory));
  if (std::optional<std::string> log = cache_.restore(key, folder)) return {.program = program, .log = std::move(*log)};
  write_files(plan.staged.files, folder);
  if (plan.language.compile.empty()) return {.program = program};

  const Outcome outcome = run_compiler(box, plan, folder, limits);
  if (!outcome.exited_with(0)) return failed_build(outcome, limits);
  // Given a library, a compiler may succeed and leave an archive, or nothing.
  if (plan.language.run.front() == "{folder}/{output}" && !can_be_started(folder / kCompilerOutput))
    return {.error = "the source is a library, and not a program that can be run", .log = outcome.errors};
  make_executable(folder / kCompilerOutput);
  cache_.save(key, folder, outcome.errors);
  return {.program = program, .log = outcome.errors};
}

Outcome Builder::run_compiler(Box& box, const Plan& plan, const fs::path& folder, const CompileLimits& limits) {
  CompileJob job{.language = plan.language,
                 .toolchain = plan.toolchain,
                 .folder = folder,
                 .entry = plan.staged.entry,
                 .limits = limits};
  // The "./" keeps a name from being read as an option.
  for (const std::string& name : plan.staged.sources) job.sources.push_back("./" + name);
  if (!plan.language.warm_up.empty()) return warm_ups_.compile(box, job);
  if (plan.header_key.empty()) return compile_and_link(box, job);

  if (const auto header = headers_.get(box, plan.header_key, plan.language, plan.toolchain)) {
    CompileJob quick = job;
    quick.sources.insert(quick.sources.begin(), {"-include", *header / Headers::kFileName});
    quick.also_readable = {*header};
    Outcome outcome = compile_and_link(box, quick);
    outcome.errors = replace_all(outcome.errors, header->string() + "/", "");
    if (outcome.exited_with(0) || !blames_header(outcome)) return outcome;
    outcome = compile_and_link(box, job);
    if (outcome.exited_with(0)) headers_.discard(plan.header_key);
    return outcome;
  }
  return compile_and_link(box, job);
}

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

void Builder::require_working(Box& box, const Language& language) {
  if (language.example.empty()) return;
  working_.get(language.id, [&] {
    const Source example{.files = {{"example", language.example + "\n"}}, .language = language.id};
    const Build build = compile(box, plan(example), {});
    std::string fault = build.error;
    bool doubtful = build.doubtful;
    if (build.program) {
      const Outcome outcome =
          box.run(build.program->command(Profile::submission, {Seconds(10), Seconds(20), mib(256), mib(1), {}}));
      if (!outcome.exited_with(0)) fault = "an empty program fails: " + excerpt(trim(outcome.errors), 200);
      doubtful = outcome.disturbed;
    }
    if (fault.empty()) return true;
    fault = "the toolchain for " + language.name + " does not work in the sandbox: " + fault;
    if (doubtful) throw MachineTrouble(fault);
    throw JudgeError(fault);
  });
}

std::shared_ptr<const Program> ready_built(const fs::path& binary) {
  // The identification, type and machine fields of the ELF header, of which the first seven and last two bytes count.
  const auto machine_of = [](const fs::path& file) {
    std::string header = read_start(open_file(file).get(), Bytes{offsetof(ElfW(Ehdr), e_version)});
    return header.size() < offsetof(ElfW(Ehdr), e_version)
               ? ""
               : header.erase(EI_OSABI, offsetof(ElfW(Ehdr), e_machine) - EI_OSABI);
  };
  if (!is_file(binary) || machine_of(binary) != machine_of("/proc/self/exe")) return nullptr;
  const std::shared_ptr<Program> program = empty_program({}, {});
  copy_contents(open_file(binary).get(), create_file(program->folder.path() / kCompilerOutput, true).get());
  program->arguments = {std::string("{folder}/") + kCompilerOutput};
  return program;
}

}  // namespace gavel

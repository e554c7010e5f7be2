#include "runner/program/build/builder.hpp"

#include <algorithm>
#include <ranges>

#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/unicode.hpp"
#include "runner/program/build/frameworks.hpp"
#include "runner/program/build/program_folder.hpp"
#include "runner/program/source/include_prefix.hpp"

namespace gavel {

struct Builder::Plan {
  const Language& language;
  const Toolchain& toolchain;
  Staged staged;
  std::string key;
  std::vector<HeadStart> head_starts;
  bool is_example = false;  // which shows whether the toolchain works, and so is built in the plain way
};

namespace {

// Messages should name a file as its author did, and without the "./" that the compiler was given.
std::string with_original_names(std::string text, const Staged& staged) {
  for (const std::string& name : staged.sources) text = replace_all(text, "./" + name, name);
  for (const auto& [from, to] : staged.renamed | std::views::reverse)
    text = replace_all(text, to + ":", excerpt(from, 100) + ":");
  return text;
}

// These spare the commonest mistakes two more runs of the compiler.
bool fails_in_any_standard(std::string_view error) {
  return std::ranges::any_of(
      std::array{"No such file", "was not declared", "stray ", "expected ‘;’", "expected ';'", "multiple definition"},
      [&](const char* words) { return contains(error, words); });
}

void apply_variant(Language& language, const Language::Variant& variant, const Toolchain& toolchain) {
  if (!language.compile.empty()) std::ranges::copy(variant.flags, std::back_inserter(language.compile));
  for (const std::string& flag : variant.optional_flags) {
    if (!language.compile.empty() && knows_flag(toolchain, flag)) language.compile.push_back(flag);
  }
  if (variant.link) language.link = {{.flags = *variant.link}};
  if (!variant.adds.empty()) language.added_files.push_back(variant.adds);
  language.starts_warm = false;
  if (!variant.run.empty()) language.run = expand(variant.run, {{"needs", find_on_path(variant.needs)}});
}

}  // namespace

const Toolchain& Builder::toolchain(const Language& language) {
  return toolchains_.get(language.id, [&] { return find_toolchain(language); });
}

// The row with the source's standard, macro, variants and framework in its flags.
const Language* Builder::adapted_to(const Source& source, const Language& language) {
  const auto is_of_family = [&](const std::string& flag) {
    return flag.starts_with("-std=") && contains(flag, "++") == contains(source.standard, "++");
  };
  const bool has_standard = !source.standard.empty() && std::ranges::any_of(language.compile, is_of_family);
  if (!has_standard && source.judge_macro == kUsualJudgeMacro && source.variants.empty() && source.framework.empty())
    return &language;
  const std::string key = join({language.id, source.standard, source.judge_macro, join(source.variants, "+"),
                                source.framework, source.is_outline ? "outline" : "", join(jars_of(source), ":")},
                               " ");
  return &adapted_.get(key, [&] {
    Language changed = language;
    // A framework's libraries may not link statically.
    if (!source.framework.empty() && !changed.link.empty()) changed.link = {Language::Link()};
    for (const std::string& name : source.variants)
      apply_variant(changed, language.variants.at(name), toolchain(language));
    if (!source.framework.empty()) apply_framework(changed, toolchain(language), source);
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

  if (language->precompile_flags.empty() || plan.staged.sources.size() != 1 + language->added_files.size()) return plan;
  const SourceFile& only = *std::ranges::find(plan.staged.files, plan.staged.sources[0], &SourceFile::name);
  for (std::string& text : header_prefixes(only.content, language->precompiled_header))
    plan.head_starts.push_back({compiler().add(text).add(language->precompile_flags).finish(), std::move(text)});
  return plan;
}

std::vector<HeadStart> Builder::expect(const Source& source) {
  Plan planned = plan(source);
  if (cache_.has(planned.key)) return {};
  if (!planned.language.compile_server.empty()) compile_servers_.expect();
  head_starts_.expect(planned.head_starts);
  return std::move(planned.head_starts);
}

std::string Builder::fingerprint(const Source& source) {
  Fingerprint fingerprint;
  if (source.uses_scripts()) {
    for (const SourceFile& file : source.files) fingerprint.add(file.name).add(file.content);
    for (const Toolchain* used : toolchains_for_scripts(source)) fingerprint.add(used->identity).add(used->libraries);
    return fingerprint.finish();
  }
  if (source.build_folder()) fingerprint.add(command_key(source));
  const Plan planned = plan(source);
  const Language& language = planned.language;
  fingerprint.add(planned.key)
      .add(source.notes)
      .add(planned.staged.working_folder.native())
      .add(language.run)
      .add(language.readable)
      .add(language.out_of_memory)
      .add(language.older_standards);
  if (!source.framework.empty()) fingerprint.add(language.framework(source.framework).text);
  for (const auto& [from, to] : planned.staged.renamed) fingerprint.add(from);
  for (const std::vector<std::string>& command : language.class_archive) fingerprint.add(command);
  return fingerprint.add({to_text(language.extra_heap), to_text(language.extra_memory), to_text(language.extra_time)})
      .finish();
}

Build Builder::build(Box& box, const Source& source, const CompileLimits& limits) {
  if (source.uses_scripts()) return build_with_scripts(box, source, limits);
  if (!source.is_hand_in) return build_directly(box, source, limits);
  if (!source.build_folder()) return build_hand_in(box, source, limits);
  Build own = build_by_command(box, source, limits);
  if (!own.program) require_working(box, plan(source).language);
  if (!own.program && !own.hit_limit && !source.command.empty() && !source.spare.empty()) {
    // The command may need the other programs too, as make does for its tests.
    Source whole = source;
    whole.spare.clear();
    if (Build again = build_by_command(box, whole, limits); again.program) return again;
  }
  if (own.program || own.hit_limit || !source.command.empty()) return own;
  // A Makefile may be written for another system, or refuse a warning.
  Source without = source;
  without.notes.push_back("built without its Makefile, which fails: " + own.error);
  Build direct = build_hand_in(box, std::move(without), limits);
  return direct.program || direct.doubtful ? direct : own;
}

Build Builder::build_directly(Box& box, const Source& source, const CompileLimits& limits) {
  const Plan planned = plan(source);
  if (planned.staged.sources.empty()) return {.error = "no file is written in " + planned.language.name};
  std::vector<std::string> notes = source.notes;
  for (const auto& [from, to] : planned.staged.renamed) notes.push_back(from + " is built under the name " + to);
  Build build = build_as_planned(box, planned, limits);
  for (const std::string& standard : planned.language.older_standards) {
    if (build.program || build.hit_limit || fails_in_any_standard(build.error)) break;
    Source older = source;
    older.standard = standard;
    Build again = build_as_planned(box, plan(older), limits);
    if (again.program) notes.push_back("compiled with -std=" + standard + ", since the usual standard refuses it");
    if (again.program || again.doubtful) build = std::move(again);
  }
  build.note = join(notes, "\n");
  return build;
}

Build Builder::build_as_planned(Box& box, const Plan& planned, const CompileLimits& limits) {
  Build build = compile(box, planned, limits);
  if (build.program) freeze_access_times(build.program->folder.path());
  if (!build.program) require_working(box, planned.language);
  build.error = with_original_names(build.error, planned.staged);
  build.log = with_original_names(build.log, planned.staged);
  return build;
}

Build Builder::compile(Box& box, const Plan& plan, const CompileLimits& limits) {
  const std::shared_ptr<Program> program = empty_program({&plan.toolchain}, plan.staged.files);
  const fs::path& folder = program->folder.path();
  program->language = &plan.language;
  program->arguments = plan.language.run;
  program->working_folder = plan.staged.working_folder;
  if (plan.language.starts_warm && plan.language.is_script())
    program->script = std::ranges::find(plan.language.run, "{folder}/{entry}") - plan.language.run.begin();
  const fs::path& archive = class_archives_.get(box, plan.language, plan.toolchain);
  if (!archive.empty()) program->readable.push_back(archive);
  std::ranges::copy(plan.language.environment, std::back_inserter(program->environment));
  program->values.merge(plan.toolchain.values());
  program->values.insert({{"entry", plan.staged.entry}, {"output", kCompilerOutput}, {"archive", archive}});

  // A build that fits some limits may not fit others.
  const std::string way = box.takes_shortcuts() ? "" : "plain";
  const std::string key = limits == CompileLimits{} && way.empty()
                              ? plan.key
                              : sha256(plan.key + to_text(limits.time) + to_text(limits.memory) + way);
  if (std::optional<std::string> log = cache_.restore(key, folder)) return {.program = program, .log = std::move(*log)};
  write_files(plan.staged.files, folder);
  if (plan.language.compile.empty()) return {.program = program};

  const Outcome outcome = run_compiler(
      box, plan,
      {.language = plan.language, .toolchain = plan.toolchain, .folder = folder, .limits = limits, .archive = archive});
  if (!outcome.exited_with(0)) return failed_build(outcome, limits);
  // Given a library, a compiler may succeed and leave an archive, or nothing.
  if (plan.language.run.front() == "{folder}/{output}" && !can_be_started(folder / kCompilerOutput))
    return {.error = "the source is a library, and not a program that can be run", .log = outcome.errors};
  make_executable(folder / kCompilerOutput);
  cache_.save(key, folder, outcome.errors);
  return {.program = program, .log = outcome.errors};
}

Outcome Builder::run_compiler(Box& box, const Plan& plan, CompileJob job) {
  job.entry = plan.staged.entry;
  if (!job.archive.empty()) job.also_readable.push_back(job.archive);
  // The "./" keeps a name from being read as an option.
  for (const std::string& name : plan.staged.sources) job.sources.push_back("./" + name);
  if (!plan.language.warm_up.empty()) return warm_ups_.compile(box, job);
  if (!box.takes_shortcuts() || plan.is_example) return compile_and_link(box, job);
  if (!plan.language.compile_server.empty()) return compile_servers_.compile(box, job, plan.staged.files);
  return head_starts_.compile(box, job, plan.head_starts);
}

void Builder::require_working(Box& box, const Language& language) {
  if (language.example.empty()) return;
  working_.get(language.id, [&] {
    const Source example{.files = {{"example", language.example + "\n"}}, .language = language.id};
    Plan planned = plan(example);
    planned.is_example = true;
    const Build build = compile(box, planned, {});
    std::string fault = build.error;
    bool doubtful = build.doubtful;
    if (build.program) {
      Command command = build.program->command(Profile::submission, {Seconds(10), Seconds(20), mib(256), mib(1), {}});
      command.script = 0;
      const Outcome outcome = box.run(command);
      if (!outcome.exited_with(0)) fault = "an empty program fails: " + excerpt(trim(outcome.errors), 200);
      doubtful = outcome.disturbed;
    }
    if (fault.empty()) return true;
    fault = "the toolchain for " + language.name + " does not work in the sandbox: " + fault;
    if (doubtful) throw MachineTrouble(fault);
    throw JudgeError(fault);
  });
}

}  // namespace gavel

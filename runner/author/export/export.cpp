#include "runner/author/export/export.hpp"

#include <algorithm>

#include "runner/base/archive.hpp"
#include "runner/base/draft.hpp"
#include "runner/base/error.hpp"
#include "runner/base/paths.hpp"
#include "runner/base/zip_writer.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/plan.hpp"

namespace gavel {
namespace {

// No format has a place for these, and each can change a verdict. Hydro does not count stderr anyway.
void refuse_lost_settings(const Problem& problem, Format format) {
  const Yaml file = Yaml::load(problem.info.folder / "generators/gavel.yaml");
  if (file["std"]) refuse_export(problem, "'std' in " + file["std"].where());
  if (const Yaml& counts = file["count_stderr"]; counts && counts.flag(true) == (format == Format::plain))
    refuse_export(problem, "'count_stderr' in " + counts.where());
}

}  // namespace

void write_whole(const Problem& problem, const fs::path& destination,
                 const std::function<void(const fs::path&)>& write) {
  const auto refuse = [&](const std::string& cause) { throw InputError(destination.string() + ": " + cause); };
  std::error_code error;
  const fs::path target = fs::weakly_canonical(fs::absolute(destination), error);
  if (error) refuse(error.message());
  if (lies_in(target, problem.info.folder)) refuse("lies inside the problem itself");
  require_built(problem);
  const fs::path name = own_name(target);
  if (!is_archive_name(name)) return write_new_folder(destination, write);
  if (name.extension() != ".zip") refuse("gavel writes a folder or a .zip file");
  write_new_file(destination, [&](const fs::path& zip) {
    const fs::path folder = zip.string() + "-files";
    fs::create_directory(folder);
    write(folder);
    write_zip(folder, zip);
  });
}

void export_problem(const Runtime& runtime, const Problem& problem, Format format, const fs::path& destination) {
  if (runner_of(problem.task).takes_outputs) refuse_export(problem, "its output-only type");
  if (problem.task.is<Communication>()) refuse_export(problem, "its manager");
  if (!problem.task.limits.time_by_language.empty() || !problem.task.limits.memory_by_language.empty())
    refuse_export(problem, "its limits by language");
  if (!problem.task.build.command.empty()) refuse_export(problem, "its build command");
  if (problem.task.io.prompts != Prompts::none) refuse_export(problem, "its dialogue");
  if (problem.task.io.ignores_exit_code) refuse_export(problem, "its ignoring of exit codes");
  refuse_lost_settings(problem, format);
  for (const TestCase& test : problem.task.tests) {
    if (!test.expected_files.empty()) refuse_export(problem, "the files that test " + test.name + " expects");
    if (test.exit_code != 0) refuse_export(problem, "the exit code that test " + test.name + " expects");
    if (test.time_limit || test.memory_limit) refuse_export(problem, "the separate limits of test " + test.name);
  }
  write_whole(problem, destination, [&](const fs::path& folder) {
    if (format == Format::plain) {
      write_plain(runtime, problem, folder);
    } else {
      write_kattis(runtime, problem, format, folder);
    }
    write_description(problem, format, folder);
  });
}

void refuse_export(const Problem& problem, const std::string& feature) {
  throw InputError(problem.task.name + " cannot be exported in this format, because of " + feature);
}

void put_file(const fs::path& path, std::string_view content, bool executable) {
  fs::create_directories(path.parent_path());
  write_file(path, content, executable);
}

void put_copy(const fs::path& from, const fs::path& to) {
  if (is_folder(from)) return copy_files(from, to);
  fs::create_directories(to.parent_path());
  save_contents(open_file(from).get(), to);
}

}  // namespace gavel

#include "runner/formats/loaders.hpp"

#include <algorithm>
#include <array>

#include "runner/base/error.hpp"
#include "runner/formats/cms/cms.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/dmoj.hpp"
#include "runner/formats/hydro.hpp"
#include "runner/formats/kattis/kattis.hpp"
#include "runner/formats/lemon.hpp"
#include "runner/formats/library_checker/library_checker.hpp"
#include "runner/formats/luogu.hpp"
#include "runner/formats/plain/plain.hpp"
#include "runner/formats/polygon/polygon.hpp"
#include "runner/formats/suite/suite.hpp"

namespace gavel {
namespace {

bool is_any_folder(const fs::path& /*folder*/) { return true; }

bool is_tps_task(const fs::path& folder) {
  return is_file(folder / "problem.json") && is_file(folder / "subtasks.json");
}

// "file: whose problems", for a format that is known only so that it is not taken for a plain folder. Otherwise empty.
std::string unread_format_of(const fs::path& folder) {
  const auto named = [&](const char* file, const char* kind) { return (folder / file).string() + ": " + kind; };
  if (is_tps_task(folder)) return named("problem.json", "IOI TPS tasks");
  if (mentions_any(folder / "problem.conf", {"n_tests", "use_builtin_judger"}))
    return named("problem.conf", "UOJ's problems");
  if (mentions_any(folder / "data.yml", {"subtasks", "inputFile", "specialJudge"}))
    return named("data.yml", "SYZOJ's problems");
  if (is_folder(folder / "prog") && mentions_any(folder / "config.yml", {"time_limit", "memory_limit", "scores"}))
    return named("config.yml", "SIO2's Sinol packages");
  return {};
}

bool has_unread_format(const fs::path& folder) { return !unread_format_of(folder).empty(); }

void refuse_unread_format(Problem& problem) {
  std::string message = unread_format_of(problem.info.folder) + " are not supported";
  // The rest of a TPS task holds examples, which would pass for its tests.
  if (is_tps_task(problem.info.folder)) {
    message += "; the folder tests/ that tps gen makes can be graded alone, without the graders, checker and subtasks";
  } else if (loads_as_plain(problem.info.folder)) {
    message += "; --format plain grades the folder's tests without their rules";
  }
  throw InputError(message);
}

// A folder without a place of its own for example submissions may keep them as a Kattis package does.
constexpr std::array kLoaders{
    Loader{"polygon", true, is_polygon_package, load_polygon, polygon_examples, polygon_program_cases},
    Loader{"kattis", true, is_kattis_package, load_kattis, kattis_examples, kattis_program_cases},
    Loader{"dmoj", true, is_dmoj_problem, load_dmoj, kattis_examples, nullptr},
    Loader{"cms", true, is_cms_task, load_cms, cms_examples, nullptr},
    Loader{"", true, is_tps_task, refuse_unread_format, nullptr, nullptr},
    Loader{"library-checker", true, is_library_checker_problem, load_library_checker, library_checker_examples,
           nullptr},
    Loader{"lemon", false, is_lemon_contest, load_lemon, kattis_examples, nullptr, lemon_task_names},
    Loader{"hydro", false, is_hydro_problem, load_hydro, kattis_examples, nullptr},
    Loader{"luogu", false, is_luogu_problem, load_luogu, kattis_examples, nullptr},
    Loader{"", false, has_unread_format, refuse_unread_format, nullptr, nullptr},
    Loader{"suite", false, is_suite, load_suite, kattis_examples, nullptr},
    Loader{"plain", false, is_any_folder, load_plain, kattis_examples, nullptr},
};

}  // namespace

const Loader& loader_for(const fs::path& folder) {
  return *std::ranges::find_if(kLoaders, [&](const Loader& one) { return one.recognises(folder); });
}

const Loader& loader_named(const std::string& name) {
  const auto* found = std::ranges::find(kLoaders, name, &Loader::name);
  if (found == kLoaders.end() || found->load == refuse_unread_format)
    throw InputError("--format takes " + join(loader_names(), ", ") + ", not '" + name + "'");
  return *found;
}

std::vector<std::string> loader_names() {
  std::vector<std::string> names;
  for (const Loader& loader : kLoaders) {
    if (loader.load != refuse_unread_format) names.emplace_back(loader.name);
  }
  return names;
}

const Loader* loader_of_contest(const fs::path& folder, const std::string& format) {
  const auto* found = std::ranges::find_if(kLoaders, [&](const Loader& one) {
    return one.parts != nullptr && (format.empty() || format == one.name) && one.recognises(folder);
  });
  return found == kLoaders.end() ? nullptr : found;
}

bool is_package(const fs::path& folder) {
  return std::ranges::any_of(kLoaders, [&](const Loader& one) { return one.is_package && one.recognises(folder); });
}

}  // namespace gavel

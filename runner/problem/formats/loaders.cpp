#include "runner/problem/formats/loaders.hpp"

#include <algorithm>
#include <array>

#include "runner/base/error.hpp"
#include "runner/problem/formats/cms.hpp"
#include "runner/problem/formats/dmoj.hpp"
#include "runner/problem/formats/hydro.hpp"
#include "runner/problem/formats/kattis.hpp"
#include "runner/problem/formats/lemon.hpp"
#include "runner/problem/formats/luogu.hpp"
#include "runner/problem/formats/plain.hpp"
#include "runner/problem/formats/polygon.hpp"

namespace gavel {
namespace {

bool is_any_folder(const fs::path& /*folder*/) { return true; }

// Formats that are known only so that they are not taken for plain folders.

[[noreturn]] void refuse_format(const fs::path& file, const std::string& format) {
  throw InputError(file.string() + ": " + format +
                   " are not supported; --format plain grades the folder's tests without their rules");
}

bool is_tps_task(const fs::path& folder) {
  return is_file(folder / "problem.json") && is_file(folder / "subtasks.json");
}

void refuse_tps(Problem& problem) { refuse_format(problem.folder / "problem.json", "IOI TPS tasks"); }

bool is_library_checker_problem(const fs::path& folder) {
  return is_file(folder / "info.toml") && is_folder(folder / "gen");
}

void refuse_library_checker(Problem& problem) {
  refuse_format(problem.folder / "info.toml", "Library Checker problems");
}

// A folder without a place of its own for example submissions may keep them as a Kattis package does.
constexpr std::array kLoaders{
    Loader{"polygon", true, is_polygon_package, load_polygon, polygon_examples, polygon_program_cases},
    Loader{"kattis", true, is_kattis_package, load_kattis, kattis_examples, kattis_program_cases},
    Loader{"dmoj", true, is_dmoj_problem, load_dmoj, kattis_examples, nullptr},
    Loader{"cms", true, is_cms_task, load_cms, kattis_examples, nullptr},
    Loader{"tps", true, is_tps_task, refuse_tps, nullptr, nullptr},
    Loader{"library-checker", true, is_library_checker_problem, refuse_library_checker, nullptr, nullptr},
    Loader{"lemon", false, is_lemon_contest, load_lemon, kattis_examples, nullptr, lemon_task_names},
    Loader{"hydro", false, is_hydro_problem, load_hydro, kattis_examples, nullptr},
    Loader{"luogu", false, is_luogu_problem, load_luogu, kattis_examples, nullptr},
    Loader{"plain", false, is_any_folder, load_plain, kattis_examples, nullptr},
};

}  // namespace

const Loader& loader_for(const fs::path& folder) {
  return *std::ranges::find_if(kLoaders, [&](const Loader& one) { return one.recognises(folder); });
}

const Loader& loader_named(const std::string& name) {
  const auto* found = std::ranges::find(kLoaders, name, &Loader::name);
  if (found == kLoaders.end())
    throw InputError("--format takes " + join(loader_names(), ", ") + ", not '" + name + "'");
  return *found;
}

std::vector<std::string> loader_names() {
  std::vector<std::string> names(kLoaders.size());
  std::ranges::transform(kLoaders, names.begin(), &Loader::name);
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

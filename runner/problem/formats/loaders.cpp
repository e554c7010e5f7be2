#include "runner/problem/formats/loaders.hpp"

#include <algorithm>
#include <array>

#include "runner/base/error.hpp"
#include "runner/problem/formats/dmoj.hpp"
#include "runner/problem/formats/hydro.hpp"
#include "runner/problem/formats/kattis.hpp"
#include "runner/problem/formats/luogu.hpp"
#include "runner/problem/formats/plain.hpp"
#include "runner/problem/formats/polygon.hpp"

namespace gavel {
namespace {

bool is_any_folder(const fs::path& /*folder*/) { return true; }

// A folder without a place of its own for example submissions may keep them as a Kattis package does.
constexpr std::array kLoaders{
    Loader{"polygon", true, is_polygon_package, load_polygon, polygon_examples, polygon_program_cases},
    Loader{"kattis", true, is_kattis_package, load_kattis, kattis_examples, kattis_program_cases},
    Loader{"dmoj", true, is_dmoj_problem, load_dmoj, kattis_examples, nullptr},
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

bool is_package(const fs::path& folder) {
  return std::ranges::any_of(kLoaders, [&](const Loader& one) { return one.is_package && one.recognises(folder); });
}

}  // namespace gavel

#include "runner/problem/formats/loaders.hpp"

#include <algorithm>
#include <array>

#include "runner/problem/formats/kattis.hpp"
#include "runner/problem/formats/plain.hpp"
#include "runner/problem/formats/polygon.hpp"

namespace gavel {
namespace {

constexpr std::array kPackageLoaders{
    Loader{is_polygon_package, load_polygon, polygon_examples, polygon_program_cases},
    Loader{is_kattis_package, load_kattis, kattis_examples, kattis_program_cases},
};

// A plain folder may keep example submissions as a Kattis package does.
constexpr Loader kPlainLoader{nullptr, load_plain, kattis_examples, nullptr};

}  // namespace

const Loader& loader_for(const fs::path& folder) {
  const auto* found = std::ranges::find_if(kPackageLoaders, [&](const Loader& one) { return one.recognises(folder); });
  return found == kPackageLoaders.end() ? kPlainLoader : *found;
}

bool is_package(const fs::path& folder) { return &loader_for(folder) != &kPlainLoader; }

}  // namespace gavel

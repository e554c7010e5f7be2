#pragma once

// For the tests of generators and shrinkers.

#include <cstdint>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include "generator/common/generator_main.hpp"
#include "generator/common/shrinker.hpp"

namespace gavel {

inline std::string generate_input(const Profile& profile, std::uint64_t seed, int size) {
  Random random(seed);
  return profile.generate(random, size).input;
}

// FNV-1a over a profile's inputs at several sizes. Tests pin it, since a published seed must keep its meaning.
inline std::uint64_t fingerprint(const Profile& profile) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const int size : {1, 5, 12, 30, 60}) {
    for (const char c : generate_input(profile, size, size)) {
      hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    }
  }
  return hash;
}

// The profiles that the gavel.yaml at `path` does not list with the generator's own description.
inline std::string profiles_missing_from(const std::string& path, const std::vector<Profile>& profiles) {
  std::ifstream file(path);
  std::string yaml;
  std::getline(file, yaml, '\0');
  std::string missing;
  for (const Profile& profile : profiles) {
    const std::string line = " " + std::string(profile.name) + ": " + std::string(profile.description) + "\n";
    if (yaml.find(line) == std::string::npos) missing += line;
  }
  return missing;
}

struct Shrunk {
  std::string input;
  std::size_t calls = 0;
};

// Drives a shrinker as docs/problems.md describes. `keep` says whether a candidate is valid and still fails.
template <typename Keep>
Shrunk shrink_fully(std::string input, Shrink shrink, Keep keep) {
  Shrunk shrunk{std::move(input)};
  for (bool kept = true; kept;) {
    kept = false;
    for (std::size_t index = 0; auto candidate = shrink(shrunk.input, index); ++shrunk.calls) {
      if (keep(*candidate)) {
        shrunk.input = std::move(*candidate);
        kept = true;
      } else {
        ++index;
      }
    }
  }
  return shrunk;
}

}  // namespace gavel

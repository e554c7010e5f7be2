#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "generator/common/profile.hpp"

namespace gavel {

struct GeneratorCall {
  std::uint64_t seed = 0;
  int size = kMaxSize;
  const Profile* profile = nullptr;
  std::string answer_file;
};

// Throws std::invalid_argument with a message for the user.
const Profile& profile_named(std::string_view name, const std::vector<Profile>& profiles);

// The first profile is the default. Throws std::invalid_argument with a message for the user.
GeneratorCall parse_generator_call(const std::vector<std::string_view>& args, const std::vector<Profile>& profiles);

// `generator --seed N [--size 1..100] [--profile NAME] [--answer FILE]` prints one input. Bad usage exits 2.
int generator_main(int argc, char** argv, const std::vector<Profile>& profiles);

}  // namespace gavel

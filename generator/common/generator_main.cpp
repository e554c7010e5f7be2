#include "generator/common/generator_main.hpp"

#include <algorithm>
#include <cstdio>
#include <limits>
#include <stdexcept>

#include "checker/common/input_error.hpp"
#include "checker/common/io.hpp"
#include "checker/common/number.hpp"

namespace gavel {
namespace {

std::uint64_t option_number(std::string_view option, std::string_view text, std::uint64_t min, std::uint64_t max) {
  const auto value = parse_integer<std::uint64_t>(text);
  if (!value || *value < min || *value > max) {
    throw std::invalid_argument(std::string(option) + " must be an integer from " + std::to_string(min) + " to " +
                                std::to_string(max) + ", not " + quote(text));
  }
  return *value;
}

std::string generator_help(const std::string& program, const std::vector<Profile>& profiles) {
  std::string help = "Usage: " + program +
                     " --seed N [--size N] [--profile NAME] [--answer FILE]\n"
                     "Prints one input. The same arguments give the same bytes on every platform.\n\n"
                     "  --seed N        from 0 to 2^64 - 1\n"
                     "  --size N        from 1, the smallest inputs, to 100, the limits (default)\n"
                     "  --profile NAME  one of those below (default: the first)\n"
                     "  --answer FILE   also write the planted answer, if the profile plants one\n\n"
                     "Profiles:\n";
  for (const Profile& profile : profiles) {
    std::string name(profile.name);
    name.resize(std::max<std::size_t>(name.size(), 14), ' ');
    help += "  " + name + "  " + std::string(profile.description) + "\n";
  }
  return help;
}

bool write_answer_file(const std::string& path, std::string_view answer) {
  std::FILE* const file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) {
    std::perror(path.c_str());
    return false;
  }
  const bool written = write_output(file, answer);
  return std::fclose(file) == 0 && written;
}

}  // namespace

const Profile& profile_named(std::string_view name, const std::vector<Profile>& profiles) {
  std::string names;
  for (const Profile& profile : profiles) {
    if (profile.name == name) return profile;
    names += (names.empty() ? "" : ", ") + std::string(profile.name);
  }
  throw std::invalid_argument("there is no profile " + quote(name) + "; the profiles are " + names);
}

GeneratorCall parse_generator_call(const std::vector<std::string_view>& args, const std::vector<Profile>& profiles) {
  GeneratorCall call;
  call.profile = &profiles.front();
  bool seeded = false;
  for (std::size_t i = 0; i < args.size(); i += 2) {
    const std::string_view option = args[i];
    const auto value = [&] {
      if (i + 1 == args.size()) throw std::invalid_argument(std::string(option) + " needs a value");
      return args[i + 1];
    };
    if (option == "--seed") {
      call.seed = option_number(option, value(), 0, std::numeric_limits<std::uint64_t>::max());
      seeded = true;
    } else if (option == "--size") {
      call.size = static_cast<int>(option_number(option, value(), kMinSize, kMaxSize));
    } else if (option == "--profile") {
      call.profile = &profile_named(value(), profiles);
    } else if (option == "--answer") {
      call.answer_file = value();
    } else {
      throw std::invalid_argument("unknown option " + quote(option));
    }
  }
  if (!seeded) throw std::invalid_argument("--seed is required");
  return call;
}

int generator_main(int argc, char** argv, const std::vector<Profile>& profiles) {
  const std::vector<std::string_view> args(argv + 1, argv + argc);
  if (std::find(args.begin(), args.end(), "--help") != args.end()) {
    return write_output(stdout, generator_help(argv[0], profiles)) ? 0 : 1;
  }
  try {
    const GeneratorCall call = parse_generator_call(args, profiles);
    Random random(call.seed);
    const Generated generated = call.profile->generate(random, call.size);
    if (!call.answer_file.empty()) {
      if (generated.answer.empty()) throw std::invalid_argument("this profile plants no answer");
      if (!write_answer_file(call.answer_file, generated.answer)) return 1;
    }
    return write_output(stdout, generated.input) ? 0 : 1;
  } catch (const std::invalid_argument& error) {
    std::fprintf(stderr, "%s\nTry '%s --help'.\n", error.what(), argv[0]);
    return 2;
  }
}

}  // namespace gavel

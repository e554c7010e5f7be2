#include "runner/base/locations.hpp"

#include <pwd.h>

#include <cstdlib>

#include "runner/base/error.hpp"

namespace gavel {
namespace {

// The nearest folder above the running program that holds share/gavel.
const fs::path& prefix() {
  static const fs::path found = [] {
    const fs::path program = fs::read_symlink("/proc/self/exe");
    for (fs::path folder = program; folder.has_relative_path();) {
      folder = folder.parent_path();
      if (is_file(folder / "share/gavel/languages.yaml")) return folder;
    }
    throw JudgeError(program.string() + " cannot find its share/gavel folder: link to the program, do not copy it");
  }();
  return found;
}

fs::path home_folder() {
  fs::path home = environment_path("HOME", {});
  if (!home.empty()) return home;
  const passwd* user = getpwuid(geteuid());
  return user != nullptr ? user->pw_dir : "/";
}

}  // namespace

const fs::path& data_folder() {
  static const fs::path folder = prefix() / "share/gavel";
  return folder;
}

fs::path helper_program() { return prefix() / "libexec/gavel/gavel-helper"; }

fs::path cache_folder() { return environment_path("XDG_CACHE_HOME", home_folder() / ".cache") / "gavel"; }

fs::path config_folder() { return environment_path("XDG_CONFIG_HOME", home_folder() / ".config") / "gavel"; }

fs::path environment_path(const char* variable, const fs::path& fallback) {
  const char* value = std::getenv(variable);
  return value != nullptr && value[0] == '/' ? fs::path(value) : fallback;
}

}  // namespace gavel

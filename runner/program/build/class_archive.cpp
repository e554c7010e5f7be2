#include "runner/program/build/class_archive.hpp"

#include "runner/base/hash.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"

namespace gavel {
namespace {

constexpr const char* kPractice = "GavelPractice.java";
constexpr CompileLimits kArchiveLimits{.time = Seconds(120)};

// Empty if the toolchain has no such archives.
std::string make_archive(Box& box, const Language& language, const Toolchain& toolchain, std::string_view practice) {
  const TempFolder folder;
  write_file(folder.path() / kPractice, practice);
  const CompileJob job{language, toolchain, folder.path(), {}, kPractice, kCompilerOutput, kArchiveLimits};
  for (const std::vector<std::string>& command : language.class_archive) {
    const Outcome outcome = run_toolchain(box, job, command, {});
    if (outcome.exited_with(0)) continue;
    const std::string reason = "no class archive was made: " + explain_build_failure(outcome, kArchiveLimits);
    if (outcome.disturbed) throw MachineTrouble(reason);
    log_debug(reason);
    return {};
  }
  return is_file(folder.path() / job.output) ? read_file(folder.path() / job.output, kArchiveLimits.disk) : "";
}

}  // namespace

const fs::path& ClassArchives::get(Box& box, const Language& language, const Toolchain& toolchain) {
  return files_.get(language.id, [&]() -> fs::path {
    if (language.class_archive.empty()) return {};
    const std::string practice = read_file(data_folder() / "language" / kPractice, mib(1));
    Fingerprint hash;
    hash.add(toolchain.identity).add(toolchain.libraries).add(practice);
    for (const std::vector<std::string>& command : language.class_archive) hash.add(command);
    const std::string key = hash.finish();
    fs::path copy = copies_.path() / key;
    if (const Fd cached = cache_.find_made(key)) {
      save_contents(cached.get(), copy);
      return copy;
    }
    const std::string made = make_archive(box, language, toolchain, practice);
    if (made.empty()) return {};
    cache_.save_made(key, made);
    write_file(copy, made);
    return copy;
  });
}

}  // namespace gavel

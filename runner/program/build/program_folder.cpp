#include "runner/program/build/program_folder.hpp"

#include <fcntl.h>
#include <link.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <algorithm>

#include "runner/base/descriptors.hpp"

namespace gavel {
namespace {

// Compilers do without these, so that including one fails at once.
const std::vector<std::string> kDevices{"/dev/zero", "/dev/random", "/dev/urandom"};

}  // namespace

void write_files(const std::vector<SourceFile>& files, const fs::path& folder) {
  for (const SourceFile& file : files) {
    fs::create_directories((folder / file.name).parent_path());
    write_file(folder / file.name, file.content, file.executable);
  }
}

std::shared_ptr<Program> empty_program(const std::vector<const Toolchain*>& toolchains,
                                       const std::vector<SourceFile>& files) {
  auto program = std::make_shared<Program>();
  program->values = {{"folder", program->folder.path()}};
  program->environment = fixed_environment(toolchains);
  program->readable = toolchains.empty() ? system_paths() : std::vector<std::string>();
  for (const Toolchain* toolchain : toolchains) {
    std::ranges::copy(toolchain->readable, std::back_inserter(program->readable));
  }
  std::ranges::copy(kDevices, std::back_inserter(program->readable));
  program->readable.push_back(program->folder.path());
  for (const SourceFile& file : files) program->own_files.push_back(file.name);
  return program;
}

// Without supervision a tool's chmod does nothing, so what it made gets its permission here.
void make_executable(const fs::path& file) {
  if (is_file(file)) fs::permissions(file, fs::perms::owner_all, fs::perm_options::add);
}

bool can_be_started(const fs::path& file) {
  const std::string start = is_file(file) ? read_start(open_file(file).get(), Bytes{SELFMAG}) : "";
  return start.starts_with("#!") || start == ELFMAG;
}

// Reading a file can change its access time, by which a program could leave word for its next run. The kernel leaves
// one in the future alone, unless the disk is mounted with strictatime; there the file's own flag serves, if it has
// one.
void freeze_access_times(const fs::path& path) {
  if (fs::is_directory(fs::symlink_status(path))) {
    for (const auto& entry : fs::directory_iterator(path)) freeze_access_times(entry.path());
  }
  const Fd file(open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  const std::array<timespec, 2> times{{{INT32_MAX, 0}, {0, UTIME_OMIT}}};
  futimens(file.get(), times.data());
  int flags = 0;
  if (ioctl(file.get(), FS_IOC_GETFLAGS, &flags) != 0) return;
  flags |= FS_NOATIME_FL;
  ioctl(file.get(), FS_IOC_SETFLAGS, &flags);
}

Build failed_build(const Outcome& outcome, const CompileLimits& limits) {
  const bool timed_out = outcome.stopped_by == Limit::cpu || outcome.stopped_by == Limit::wall;
  const bool killed = outcome.stopped_by == Limit::none &&
                      (outcome.signal != 0 || contains(outcome.errors, "signal terminated program"));
  return {.error = explain_build_failure(outcome, limits),
          .log = outcome.errors,
          .hit_limit = !outcome.exited() || killed || outcome.disturbed,
          .doubtful = outcome.disturbed || killed || (timed_out && outcome.machine_busy)};
}

std::shared_ptr<const Program> ready_built(const fs::path& binary) {
  // The identification, type and machine fields of the ELF header, of which the first seven and last two bytes count.
  const auto machine_of = [](const fs::path& file) {
    std::string header = read_start(open_file(file).get(), Bytes{offsetof(ElfW(Ehdr), e_version)});
    return header.size() < offsetof(ElfW(Ehdr), e_version)
               ? ""
               : header.erase(EI_OSABI, offsetof(ElfW(Ehdr), e_machine) - EI_OSABI);
  };
  if (!is_file(binary) || machine_of(binary) != machine_of("/proc/self/exe")) return nullptr;
  const std::shared_ptr<Program> program = empty_program({}, {});
  copy_contents(open_file(binary).get(), create_file(program->folder.path() / kCompilerOutput, true).get());
  program->arguments = {std::string("{folder}/") + kCompilerOutput};
  return program;
}

}  // namespace gavel

#include "runner/program/build/compile_server.hpp"

#include <algorithm>
#include <climits>

#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/program/build/program_folder.hpp"

namespace gavel {
namespace {

constexpr const char* kServerSource = "GavelCompiler.java";
constexpr char kSucceeded = '+';

// A server's first compile takes a quarter longer than a cold one, and each later one about a tenth as long.
constexpr std::size_t kCompilesForEachServer = 3;

// The limits of a server's whole life, and of one compile. A cold start adds far less than the rest of the usual limit.
constexpr CompileLimits kServerLimits{.time = Seconds(300)};
constexpr Seconds kServerPatience = CompileLimits{}.time / 3;
constexpr int kDeepestServed = 16;

// javac would load a plug-in that META-INF names, and its code would stay for the next student's compile. Between a
// class file and its source, javac chooses by their dates.
bool is_more_than_text_to_javac(const SourceFile& file) {
  const std::string name = to_lower(file.name);
  return contains(name, "meta-inf") || contains(name, ".class");
}

bool suits_a_server(const CompileJob& job, const std::vector<SourceFile>& files) {
  const CompileLimits usual;
  return job.limits.time >= usual.time && job.limits.memory >= usual.memory && job.limits.disk >= usual.disk &&
         std::ranges::none_of(files, is_more_than_text_to_javac);
}

// The cold command's own arguments, without those for its JVM. Empty if they do not fit in a question.
std::string question_for(const CompileJob& job) {
  std::vector<std::string> arguments = compile_command(job, {}).arguments;
  arguments.erase(arguments.begin());
  std::erase_if(arguments, [](const std::string& argument) { return argument.starts_with("-J"); });
  const std::string line = join(arguments, std::string(1, '\0'));
  return line.size() < PIPE_BUF && line.find_first_of("\r\n") == std::string::npos ? line + "\n" : "";
}

bool start_compile_server(Box& box, const CompileJob& job, const std::string& name) {
  const fs::path& folder = box.fresh_server_folder();
  write_file(folder / kServerSource, read_file(data_folder() / "language" / kServerSource, mib(1)));
  const CompileJob own{.language = job.language,
                       .toolchain = job.toolchain,
                       .folder = folder,
                       .entry = kServerSource,
                       .also_readable = job.also_readable,
                       .archive = job.archive};
  box.start_server(name, as_build_step(toolchain_command(own, job.language.compile_server, {}), folder, kServerLimits));
  return box.ask_server("", kServerPatience) == std::string(1, kSucceeded);
}

// The sandbox measures a cold compile's folder at its end, by size and by depth.
bool is_far_from_disk_limit(const fs::path& folder, Bytes limit) {
  Bytes total;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (entry.depth() > kDeepestServed) return false;
    total = total + kib(4) + Bytes{entry->is_regular_file() ? entry->file_size() : 0};
  }
  return total * 2 < limit;
}

}  // namespace

void CompileServers::expect() {
  const std::lock_guard lock(mutex_);
  ++expected_;
}

// This also bounds how often a server that keeps failing is started.
bool CompileServers::claim_another() {
  const std::lock_guard lock(mutex_);
  if (std::max(expected_, built_cold_) < kCompilesForEachServer * (started_ + 1)) return false;
  ++started_;
  return true;
}

// Returns what the compiler printed if it succeeded. The build is then in the server's folder.
std::optional<std::string> CompileServers::ask(Box& box, const CompileJob& job, const std::vector<SourceFile>& files) {
  const std::string question = question_for(job);
  if (question.empty() || !box.may_use_server() || !suits_a_server(job, files)) return std::nullopt;
  const std::string name = job.toolchain.identity + job.toolchain.libraries;
  try {
    if (!box.has_server(name) && !(claim_another() && start_compile_server(box, job, name))) return std::nullopt;
    write_files(files, box.fresh_server_folder());
    const std::string answer = box.ask_server(question, kServerPatience);
    if (answer.starts_with(kSucceeded) && is_far_from_disk_limit(box.server_folder(), job.limits.disk))
      return answer.substr(1);
  } catch (const std::runtime_error& error) {
    log_debug(std::string("no compile server: ") + error.what());
  }
  return std::nullopt;
}

Outcome CompileServers::compile(Box& box, const CompileJob& job, const std::vector<SourceFile>& files) {
  Outcome outcome;
  if (const std::optional<std::string> log = ask(box, job, files)) {
    log_debug("the compile server has built " + join(job.sources, " "));
    empty_folder(job.folder);
    for (const fs::path& entry : list_folder(box.server_folder())) fs::rename(entry, job.folder / entry.filename());
    outcome.errors = replace_all(*log, box.server_folder().string() + "/", "");
    return outcome;
  }
  outcome = compile_and_link(box, job);
  const std::lock_guard lock(mutex_);
  if (outcome.exited_with(0)) ++built_cold_;
  return outcome;
}

}  // namespace gavel

#include "runner/language/started_javac.hpp"

#include <algorithm>

#include "runner/base/locations.hpp"
#include "runner/base/text.hpp"

namespace gavel {
namespace {

constexpr int kForksThatPay = 4;

// The launcher reads any other byte by the locale, and a fork's arguments do not pass through it.
bool is_plain_word(const std::string& word) {
  return std::ranges::all_of(word, [](char letter) { return letter >= ' ' && letter <= '~' && letter != '*'; });
}

// 0 unless the JVM's own flags all come first.
std::size_t first_own_argument(const std::vector<std::string>& command) {
  const auto is_for_jvm = [](const std::string& word) { return word.starts_with("-J"); };
  const auto first = std::find_if_not(command.begin() + 1, command.end(), is_for_jvm);
  const bool can_tell =
      std::none_of(first, command.end(), is_for_jvm) && std::all_of(first, command.end(), is_plain_word);
  return can_tell && first != command.end() ? static_cast<std::size_t>(first - command.begin()) : 0;
}

}  // namespace

Outcome StartedJavac::compile(Box& box, const CompileJob& job) {
  const std::string practice = data_folder() / "language" / job.language.javac_practice;
  const std::size_t first = first_own_argument(job.language.compile);
  if (std::max(++seen_, expected_.load()) < kForksThatPay || first == 0 || job.limits != CompileLimits{} ||
      !std::ranges::all_of(job.sources, is_plain_word) || !is_plain_word(practice))
    return compile_and_link(box, job);

  // A started javac is confined to one folder.
  CompileJob forked = job;
  forked.folder = box.fresh_workshop();
  fs::copy(job.folder, forked.folder, fs::copy_options::recursive);
  forked.also_readable.push_back(practice);
  forked.warm = {
      warm::Runtime::javac, first,
      join({"-encoding", "UTF-8", "-proc:none", "-cp", kTemporaryFolder, "-d", kTemporaryFolder, practice}, "\n")};
  Outcome outcome = compile_and_link(box, forked);
  if (outcome.warm && (!outcome.exited_with(0) || outcome.cpu > job.limits.time / 2)) return compile_and_link(box, job);
  empty_folder(job.folder);
  for (const auto& entry : fs::directory_iterator(forked.folder))
    fs::rename(entry.path(), job.folder / entry.path().filename());
  return outcome;
}

}  // namespace gavel

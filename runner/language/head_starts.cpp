#include "runner/language/head_starts.hpp"

#include <algorithm>
#include <ranges>

#include "runner/base/hash.hpp"
#include "runner/base/log.hpp"

namespace gavel {
namespace {

// Making one costs about as much as it saves in this many compiles. Compiles of earlier runs count too, so one
// contestant who submits again and again gets it as well. A header that only adds to another saves less.
constexpr std::size_t kCompilesThatPay = 5;
constexpr std::size_t kCompilesThatPayForMore = 8;

constexpr CompileLimits kLimits{.time = Seconds(120), .disk = mib(1024)};
constexpr const char* kHeaderName = "precompiled.h";
constexpr const char* kPrecompiledName = "precompiled.h.gch";
constexpr const char* kChecksumName = "checksum";

// The source repeats these lines, and so its pragmas take effect where they would without the header. Left in force,
// they would show their macros, such as __AVX2__, sooner.
std::string header_text(const HeadStart& wanted) {
  if (!contains(wanted.text, "#pragma")) return wanted.text;
  return "#pragma GCC push_options\n" + wanted.text + "#pragma GCC pop_options\n";
}

std::string checksum_of(const fs::path& folder) {
  return sha256_of(open_file(folder / kHeaderName).get()) + sha256_of(open_file(folder / kPrecompiledName).get());
}

bool is_whole(const fs::path& folder) {
  try {
    return read_file(folder / kChecksumName, kib(1)) == checksum_of(folder);
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

void HeadStarts::expect(const std::vector<HeadStart>& choices) {
  const std::lock_guard lock(mutex_);
  for (const HeadStart& choice : choices) ++demand_[choice.key].expected;
}

bool HeadStarts::is_making(const std::vector<HeadStart>& choices) {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(choices, [&](const HeadStart& choice) { return demand_[choice.key].in_the_making; });
}

// The longest that pays, unless a shorter one would serve many more.
const HeadStart* HeadStarts::claim(const std::vector<HeadStart>& choices) {
  const std::lock_guard lock(mutex_);
  auto first = choices.end();
  while (first != choices.begin() && !demand_[first[-1].key].claimed && !cache_.find_folder(first[-1].key)) --first;
  const std::size_t enough = first == choices.begin() ? kCompilesThatPay : kCompilesThatPayForMore;
  const HeadStart* best = nullptr;
  std::size_t most = 0;
  for (const HeadStart& choice : std::ranges::subrange(first, choices.end())) {
    const std::size_t compiles =
        std::max<std::size_t>(demand_[choice.key].expected, 1) + cache_.header_misses(choice.key);
    most = std::max(most, compiles);
    if (compiles >= enough && 3 * compiles >= 2 * most) best = &choice;
  }
  for (auto choice = choices.begin(); choice != choices.end(); ++choice) {
    Demand& demand = demand_[choice->key];
    if (demand.expected > 0) --demand.expected;
    if (choice >= first && (best == nullptr || &*choice > best)) cache_.count_header_miss(choice->key);
  }
  if (best != nullptr) demand_[best->key].claimed = demand_[best->key].in_the_making = true;
  return best;
}

void HeadStarts::make(Box& box, const CompileJob& job, const HeadStart& wanted) {
  const Language& language = job.language;
  try {
    const TempFolder folder;
    CompileJob own{.language = language, .toolchain = job.toolchain, .folder = folder.path(), .limits = kLimits};
    log_debug("precompiling " + wanted.text);
    write_file(folder.path() / kHeaderName, header_text(wanted));
    own.sources = language.precompile_flags;
    own.sources.emplace_back(kHeaderName);
    own.output = kPrecompiledName;
    const Outcome outcome = compile_once(box, own, {});
    if (outcome.exited_with(0)) write_file(folder.path() / kChecksumName, checksum_of(folder.path()));
    // A warning about these lines belongs in each source's own log. The folder stays, so that it is not tried again.
    if (!outcome.errors.empty()) fs::remove(folder.path() / own.output);
    if (outcome.exited_with(0)) cache_.save_folder(wanted.key, folder.path());
  } catch (const std::runtime_error& error) {
    log_debug(std::string("no head start for the compiler: ") + error.what());
  }
  const std::lock_guard lock(mutex_);
  demand_[wanted.key].in_the_making = false;
}

Outcome HeadStarts::compile(Box& box, const CompileJob& job, std::vector<HeadStart> choices) {
  const auto was_refused = [&](const HeadStart& choice) {
    const std::optional<fs::path> folder = cache_.find_folder(choice.key);
    return folder && !is_file(*folder / kPrecompiledName);
  };
  choices.erase(std::ranges::find_if(choices, was_refused), choices.end());
  if (const HeadStart* wanted = claim(choices)) make(box, job, *wanted);
  for (const HeadStart& choice : choices | std::views::reverse) {
    const std::optional<fs::path> folder = cache_.find_folder(choice.key);
    if (!folder || was_refused(choice)) continue;
    if (!checked_.get(choice.key, [&] { return is_whole(*folder); })) {
      cache_.remove_folder(choice.key);  // a later grading makes it again
      continue;
    }
    CompileJob quick = job;
    quick.sources.insert(quick.sources.begin(), {"-include", *folder / kHeaderName});
    quick.also_readable = {*folder};
    Outcome outcome = compile_and_link(box, quick);
    // Even a warning should name the source's own lines.
    if (outcome.exited_with(0) && !contains(outcome.errors, kHeaderName)) return outcome;
    break;
  }
  return compile_and_link(box, job);
}

}  // namespace gavel

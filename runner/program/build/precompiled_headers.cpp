#include "runner/program/build/precompiled_headers.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "runner/base/hash.hpp"
#include "runner/base/log.hpp"

namespace gavel {
namespace {

// Making one costs about as much as it saves in this many compiles. Compiles of earlier runs count too.
// A header that only adds to another saves less.
constexpr std::size_t kCompilesThatPay = 5;
constexpr std::size_t kCompilesThatPayForMore = 8;

constexpr CompileLimits kLimits{.time = Seconds(120), .disk = mib(1024)};
constexpr const char* kHeaderName = "precompiled.h";
constexpr const char* kPrecompiledName = "precompiled.h.gch";
constexpr const char* kAfterName = "after.h";
constexpr const char* kIncludedName = "included";  // the compiler's list of the files that went into it
constexpr const char* kChecksumName = "checksum";

// g++ keeps a pragma's macros from the rest of its file, but not from what follows a precompiled header. So the header
// takes its pragmas back, and the source's own take effect as they always would. pop_options forgets these macros.
constexpr std::array kMacrosOfOptimize{"__OPTIMIZE__",         "__OPTIMIZE_SIZE__",   "__NO_INLINE__",
                                       "__FAST_MATH__",        "__NO_MATH_ERRNO__",   "__FINITE_MATH_ONLY__",
                                       "__SUPPORT_SNAN__",     "__RECIPROCAL_MATH__", "__NO_SIGNED_ZEROS__",
                                       "__NO_TRAPPING_MATH__", "__ROUNDING_MATH__",   "__ASSOCIATIVE_MATH__"};

void write_headers(const fs::path& folder, const HeadStart& wanted) {
  std::string before;
  std::string after;
  std::string text = wanted.text;
  if (contains(text, "#pragma")) {
    text = "#pragma GCC push_options\n" + text + "#pragma GCC pop_options\n";
    for (const std::string macro : kMacrosOfOptimize) {
      before += "#pragma push_macro(\"" + macro + "\")\n";
      after += "#pragma pop_macro(\"" + macro + "\")\n";
    }
  }
  write_file(folder / kHeaderName, before + text);
  write_file(folder / kAfterName, after);
}

std::string checksum_of(const fs::path& folder) {
  std::string sums;
  for (const char* name : {kHeaderName, kPrecompiledName, kAfterName, kIncludedName})
    sums += sha256_of(open_file(folder / name).get());
  return sums;
}

bool is_whole(const fs::path& folder) {
  try {
    return read_file(folder / kChecksumName, kib(1)) == checksum_of(folder);
  } catch (const InputError&) {
    return false;
  }
}

// With -I., a file of the program's own stands in for a system header of its name. In a subfolder, it may also be one
// that the library only looks for, such as tbb/tbb.h.
bool hides_a_header(const fs::path& program, const fs::path& precompiled) {
  const std::string included = replace_all(read_file(precompiled / kIncludedName, mib(4)), "\n", " ");
  return std::ranges::any_of(list_files(program), [&](const fs::path& file) {
    const fs::path extension = file.extension();
    const bool is_like_one = extension.empty() || extension == ".h" || extension == ".tcc" || extension == ".def";
    return contains(included, "/" + file.filename().string() + " ") || (is_like_one && file.parent_path() != program);
  });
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

std::vector<MissedHeader> HeadStarts::missed_again_in(const fs::path& folder) {
  const std::lock_guard lock(mutex_);
  std::vector<MissedHeader> again;
  std::set<std::string> tallies;
  for (const auto& [key, missed] : missed_) {
    const std::string tally = Fingerprint().add(folder.lexically_normal().native()).add(missed.header.text).finish();
    if (cache_.header_misses(tally) == 0) {
      tallies.insert(tally);
    } else if (!cache_.find_folder(key)) {
      again.push_back(missed);
    }
  }
  for (const std::string& tally : tallies) cache_.count_header_miss(tally);
  return again;
}

void HeadStarts::make(Box& box, const MissedHeader& missed) {
  const Language& language = *missed.language;
  const HeadStart& wanted = missed.header;
  try {
    const TempFolder folder;
    CompileJob own{.language = language, .toolchain = *missed.toolchain, .folder = folder.path(), .limits = kLimits};
    log_debug("precompiling " + wanted.text);
    write_headers(folder.path(), wanted);
    own.sources = language.precompile_flags;
    own.sources.insert(own.sources.end(), {"-MD", "-MF", kIncludedName, kHeaderName});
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

// A damaged header is made again once enough compiles have missed it, perhaps by this command. So only a good result of
// the check is remembered.
bool HeadStarts::keep_if_whole(const std::string& key, const fs::path& folder) {
  struct Damaged {};
  try {
    return checked_.get(key, [&] {
      if (is_whole(folder)) return true;
      cache_.remove_folder(key);
      throw Damaged{};
    });
  } catch (const Damaged&) {
    return false;
  }
}

Outcome HeadStarts::compile(Box& box, const CompileJob& job, std::vector<HeadStart> choices) {
  const auto was_refused = [&](const HeadStart& choice) {
    const std::optional<fs::path> folder = cache_.find_folder(choice.key);
    return folder && !is_file(*folder / kPrecompiledName);
  };
  choices.erase(std::ranges::find_if(choices, was_refused), choices.end());
  if (const HeadStart* wanted = claim(choices)) make(box, {*wanted, &job.language, &job.toolchain});
  if (!choices.empty() && !cache_.find_folder(choices.back().key)) {
    const std::lock_guard lock(mutex_);
    missed_[choices.back().key] = {choices.back(), &job.language, &job.toolchain};
  }
  for (const HeadStart& choice : choices | std::views::reverse) {
    const std::optional<fs::path> folder = cache_.find_folder(choice.key);
    if (!folder || was_refused(choice) || !keep_if_whole(choice.key, *folder)) continue;
    if (hides_a_header(job.folder, *folder)) continue;
    CompileJob quick = job;
    quick.sources.insert(quick.sources.begin(), {"-include", *folder / kHeaderName, "-include", *folder / kAfterName});
    quick.also_readable = {*folder};
    Outcome outcome = compile_and_link(box, quick);
    // Even a warning should name the source's own lines.
    if (outcome.exited_with(0) && !contains(outcome.errors, kHeaderName)) return outcome;
    break;
  }
  return compile_and_link(box, job);
}

}  // namespace gavel

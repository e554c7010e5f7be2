#include "runner/judge/execute/variants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "runner/program/languages/toolchain.hpp"
#include "runner/sandbox/second_run.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostAddresses = 2000;

// What addr2line says of each: a line for the place, and one for each call that was inlined on the way to it.
std::map<std::uint64_t, std::string> look_up(Box& box, const Program& program,
                                             const std::set<std::uint64_t>& addresses) {
  const std::string addr2line = addresses.empty() ? "" : find_on_path("addr2line");
  if (addr2line.empty()) return {};
  Command command = program.command(Profile::tool, {Seconds(5), Seconds(10), mib(1024), mib(8), mib(1)});
  command.arguments = {addr2line, "-a", "-i", "-e", command.arguments.front()};
  for (const std::uint64_t address : addresses) command.arguments.push_back(fmt::format("{:#x}", address));
  const Fd output = memory_file();
  command.output = output.get();
  if (box.run(command).stopped_by != Limit::none) throw MachineTrouble("addr2line was stopped");

  std::map<std::uint64_t, std::string> lines;
  std::uint64_t current = 0;
  const std::string text = read_whole(output.get());
  for (const std::string_view line : split_lines(text)) {
    if (line.starts_with("0x")) {
      current = addresses_in(line).front();
    } else {
      lines[current].append(line).append("\n");
    }
  }
  return lines;
}

std::vector<std::string> own_names(const SolutionSource& solution, const std::vector<SourceFile>& files) {
  std::vector<std::string> names(solution.real_names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (!solution.real_names[index].empty()) names[index] = files.at(index).name;
  }
  return names;
}

}  // namespace

bool Variants::has(const std::string& name) const {
  if (source_.language == nullptr) return false;
  const auto found = source_.language->variants.find(name);
  return found != source_.language->variants.end() &&
         (found->second.needs.empty() || !find_on_path(found->second.needs).empty());
}

const Build& Variants::build(const Executor& executor, const VariantNames& names) {
  return builds_.get(join(names, "+"), [&] {
    SolutionSource changed = source_;
    changed.source.variants = names;
    executor.tools.builder().expect(changed.source);
    return build_solution(executor, changed);
  });
}

std::optional<TestRun> Variants::run(const Executor& executor, const OpenTest& test, const VariantNames& names,
                                     unsigned memory_factor) {
  Solution solution{build(executor, names).program, source_.profile};
  if (!solution.program) return std::nullopt;
  Leeway& leeway = solution.leeway.emplace(Leeway{memory_factor});
  for (const std::string& name : names) {
    const Language::Variant& variant = source_.language->variants.at(name);
    std::ranges::copy(variant.environment, std::back_inserter(leeway.environment));
    std::ranges::copy(variant.readable, std::back_inserter(leeway.readable));
    leeway.may_write |= !variant.needs.empty();  // such a tool keeps temporary files
  }
  return again_after_trouble(executor.box, [&] { return run_test(executor, test, solution); });
}

std::vector<std::string> Variants::staged_names(const Languages& languages) const {
  return own_names(source_, stage(source_.source, *source_.language, languages).files);
}

std::vector<std::vector<SourcePlace>> Variants::places(const Executor& executor, const VariantNames& names,
                                                       const std::vector<std::string>& traces) {
  const std::vector<std::string> files = staged_names(executor.tools.builder().languages());
  std::set<std::uint64_t> addresses;
  for (const std::string& trace : traces) {
    for (const std::uint64_t address : addresses_in(trace)) {
      if (addresses.size() < kMostAddresses) addresses.insert(address);
    }
  }
  const std::shared_ptr<const Program>& program = build(executor, names).program;
  std::map<std::uint64_t, std::string> lines;
  if (program) lines = again_after_trouble(executor.box, [&] { return look_up(executor.box, *program, addresses); });

  std::vector<std::vector<SourcePlace>> places;
  for (const std::string& trace : traces) {
    std::string text;
    for (const std::string_view frame : split_lines(trace)) {
      text.append(frame).append("\n");
      for (const std::uint64_t address : addresses_in(frame)) text += lines[address];
    }
    places.push_back(places_in(text, files));
  }
  return places;
}

std::vector<CompilerWarning> Variants::warnings(const Executor& executor, const VariantNames& names) {
  return warnings_in(build(executor, names).log, own_names(source_, source_.source.files));
}

Solution solution_of(const SolutionSource& source, std::shared_ptr<const Program> program) {
  Solution solution{std::move(program), source.profile};
  if (source.language != nullptr) solution.variants = std::make_shared<Variants>(source);
  if (!source.source.framework.empty())
    solution.whole_suite = std::make_shared<OnceMap<std::shared_ptr<const SuiteRun>>>();
  return solution;
}

}  // namespace gavel

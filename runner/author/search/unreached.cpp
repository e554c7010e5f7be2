#include "runner/author/search/unreached.hpp"

#include <algorithm>

#include "runner/base/log.hpp"
#include "runner/judge/execute/variants.hpp"
#include "runner/program/languages/toolchain.hpp"
#include "runner/program/traces/line_coverage.hpp"

namespace gavel {
namespace {

constexpr const char* kLinesVariant = "lines";

BlockLines blocks_of(Box& box, const Program& program, const std::vector<std::string>& files) {
  if (program.language->is_script()) return {};
  Command command = program.command(Profile::tool, {Seconds(10), Seconds(20), mib(1024), mib(256), mib(1)});
  command.arguments = {find_on_path("objdump"), "-d", "-l", "--no-show-raw-insn", command.arguments.front()};
  const Fd output = memory_file();
  command.output = output.get();
  return box.run(command).exited_with(0) ? read_blocks(read_whole(output.get()), files) : BlockLines();
}

// A line of brackets alone holds only what the compiler has put there.
std::vector<UnreachedLines::Line> with_texts(const std::set<SourcePlace>& places, const SolutionSource& source) {
  std::vector<UnreachedLines::Line> lines;
  for (const SourcePlace& place : places) {
    const std::vector<std::string_view> texts = split_lines(source.source.files.at(place.file).content);
    const std::string_view text = place.line <= texts.size() ? trim(texts[place.line - 1]) : "";
    if (text.find_first_not_of("{}(); \t") != std::string_view::npos)
      lines.push_back({source.real_names.at(place.file), place.line, std::string(text)});
  }
  return lines;
}

}  // namespace

std::optional<UnreachedLines> find_unreached_lines(const StressTarget& target, const Cases& cases,
                                                   const std::vector<Recipe>& recipes, Seconds time) try {
  Variants& variants = *target.solution.variants;
  if (!variants.has(kLinesVariant)) return std::nullopt;
  Box& first_box = target.runtime.sandbox.box();
  const std::shared_ptr<const Program> program = variants.build(target.in(first_box), {kLinesVariant}).program;
  if (!program) return std::nullopt;
  const std::vector<std::string> files = variants.staged_names(target.runtime.languages());
  const BlockLines blocks = blocks_of(first_box, *program, files);
  if (blocks.empty() && !program->language->is_script()) return std::nullopt;

  const Clock::time_point deadline = deadline_in(time);
  const TestCase settings = stand_in_test(target.problem);
  std::mutex mutex;
  std::optional<std::set<SourcePlace>> left;
  UnreachedLines found;
  target.runtime.sandbox.for_each(recipes.size(), [&](Box& box, std::size_t index) {
    if (const std::lock_guard lock(mutex); (left && found.lines.empty()) || Clock::now() > deadline) return;
    const ProblemExecutor executor = target.in(box);
    const OpenTest test{settings, sealed_file(cases.input(executor, recipes[index])),
                        judges_alone(target.problem.task) ? sealed_file("") : Fd()};
    const std::optional<TestRun> run = variants.run(executor, test, {kLinesVariant}, 2);
    std::optional<std::set<SourcePlace>> unreached =
        run ? read_unreached(run->outcome.errors, blocks, files) : std::nullopt;
    if (!unreached) return;
    const std::lock_guard lock(mutex);
    ++found.traced;
    if (left && std::erase_if(*left, [&](const SourcePlace& place) { return !unreached->contains(place); }) == 0)
      return;
    if (!left) left = std::move(unreached);
    found.lines = with_texts(*left, variants.source());
  });
  return left ? std::optional(std::move(found)) : std::nullopt;
} catch (const JudgeError& error) {
  log_debug(error.what());
  return std::nullopt;
}

}  // namespace gavel

#include "runner/grading/keys.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/locations.hpp"
#include "runner/execute/task_type.hpp"

namespace gavel {
namespace {

// 128 bits are plenty, and halve the store's size.
constexpr std::size_t kKeyLength = 32;

std::string hash_file(const fs::path& file) { return sha256_of(open_file(file).get()); }

std::string version_of(int file) {
  struct stat status{};
  fstat(file, &status);
  return fmt::format("{} {} {}.{} ", status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

void add_program(Fingerprint& hash, Builder& builder, const Problem& problem, const ProgramSpec& spec) {
  hash.add(std::to_string(static_cast<int>(spec.convention))).add(spec.binary.empty() ? "" : hash_file(spec.binary));
  hash.add(fmt::format("{} {}", spec.bad_input_exit.value_or(0), spec.convention_is_forced));
  const Source source = source_of(problem, spec);
  for (const SourceFile& file : source.files) hash.add(file.name).add(file.content);
  try {
    if (spec.binary.empty()) hash.add(builder.fingerprint(source));
  } catch (const JudgeError&) {
    hash.add("no toolchain");  // a visualizer may lack one, and grading goes on
  }
}

}  // namespace

Keys::Keys(Builder& builder, const Sandbox& sandbox, std::string_view salt) : builder_(builder) {
  // The programs' own bytes stand for gavel's version, since they also tell two builds of one version apart.
  Fingerprint hash;
  hash.add(hash_file("/proc/self/exe")).add(hash_file(helper_program())).add(processor_model()).add(salt);
  for (const Layer& layer : sandbox.layers()) hash.add(layer.in_force ? layer.name + layer.detail : "");
  hash.add(sandbox.takes_shortcuts() ? "" : "plain").add(is_file(warm_library()) ? hash_file(warm_library()) : "");
  machine_ = hash.add(sandbox.fixed_addresses().in_force ? "fixed" : "random").finish();
}

std::string Keys::hash_problem(const Problem& problem) {
  const Limits& limits = problem.limits;
  Fingerprint hash;
  hash.add(machine_)
      .add(problem.input_file)
      .add(problem.output_file)
      .add(fmt::format("{} {} {}", problem.full_points.value_or(0), problem.learns_full_points, problem.whole_points));
  hash.add(fmt::format("{} {} {} {} {} {} {} {} {} {} {} {}", limits.time.value().count(), limits.memory.count,
                       limits.output.value_or(Bytes{}).count, limits.compile_time.count(), limits.compile_memory.count,
                       limits.tool_time.count(), limits.tool_memory.count, limits.tool_output.count, problem.passes,
                       problem.may_write_files, problem.scored, static_cast<int>(problem.task_type)));
  hash.add(fmt::format("{} {} {}", limits.counts_stderr, problem.allows_stdio, problem.checker_sees_solution));
  hash.add(fmt::format("{} {} {} {}", problem.processes, problem.opens_own_pipes, problem.sanitizes,
                       problem.forgives_byte_order_mark));
  for (const auto* changes : {&limits.time_by_language, &limits.memory_by_language}) {
    hash.add("limits");
    for (const auto& [language, change] : *changes)
      hash.add(fmt::format("{} {} {}", language, change.factor, change.value.value_or(0)));
  }
  for_each_program(problem, [&](Role role, const ProgramSpec& program) {
    if (is_used_in_grading(problem, role)) add_program(hash.add(to_text(role)), builder_, problem, program);
  });
  return hash.finish();
}

std::string Keys::program(const Problem& problem, const SolutionSource& solution) {
  Fingerprint hash;
  hash.add(problems_.get(problem.name, [&] { return hash_problem(problem); }));
  if (solution.holds_outputs) {
    for (const SourceFile& file : solution.source.files) hash.add(file.name).add(file.content);
  } else {
    hash.add(builder_.fingerprint(solution.source));
  }
  if (problem.sanitizes && solution.language != nullptr) hash.add(describe_variants(*solution.language));
  hash.add(solution.profile == Profile::tool ? "tool" : "submission");
  return hash.finish().substr(0, kKeyLength);
}

const Keys::TestKey& Keys::test_key(const Problem& problem, std::size_t index) {
  return tests_.get(std::to_string(index) + " " + problem.name, [&] {
    const TestCase& test = problem.tests[index];
    const Fd input = open_file(test.input);
    const Fd answer = open_file(test.answer);
    std::string versions = version_of(input.get()) + version_of(answer.get());
    Fingerprint hash;
    hash.add(sha256_of(input.get())).add(sha256_of(answer.get()));
    hash.add(test.saved_answer.empty() ? "" : hash_file(test.saved_answer));
    // Its name picks the output that is judged.
    if (task_of(problem).takes_outputs) hash.add(test.name);
    hash.add(test.arguments).add(test.checker_arguments).add(test.visualizer_arguments);
    hash.add(fmt::format("{} {} {} {} {}", test.pass_fail_only, test.points, test.reject_points,
                         static_cast<int>(test.checker_score), test.points_are_maximum));
    hash.add(
        fmt::format("{} {}", test.time_limit.value_or(Seconds()).count(), test.memory_limit.value_or(Bytes()).count));
    for (const fs::path& folder : {test.files, test.expected_files}) {
      hash.add(test.ignores_stdout ? "only files" : "files");
      for (const fs::path& file : folder.empty() ? std::vector<fs::path>() : list_files(folder))
        hash.add(file.lexically_relative(folder).native()).add(hash_file(file));
    }
    return TestKey{hash.finish().substr(0, kKeyLength), std::move(versions)};
  });
}

const std::string& Keys::test(const Problem& problem, std::size_t index) { return test_key(problem, index).key; }

bool Keys::is_current(const Problem& problem, std::size_t index, int input, int answer) {
  return test_key(problem, index).versions == version_of(input) + version_of(answer);
}

}  // namespace gavel

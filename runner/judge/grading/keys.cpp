#include "runner/judge/grading/keys.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/locations.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/model/serialise.hpp"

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

// What the task's BuildRules and this machine's toolchain make of the program.
void add_program(Fingerprint& hash, Builder& builder, const Task& task, const ProgramSpec& spec) {
  const Source source = source_of(task, spec);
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

std::string Keys::hash_task(const Task& task) {
  Fingerprint hash;
  hash.add(machine_).add(hash_of_rules(task));
  for_each_program(task, [&](Role role, const ProgramSpec& program) {
    if (role != Role::grader) add_program(hash, builder_, task, program);  // a grader only adds results up
  });
  return hash.finish();
}

std::string Keys::program(const Task& task, const SolutionSource& solution) {
  Fingerprint hash;
  hash.add(tasks_.get(task.name, [&] { return hash_task(task); }));
  if (solution.holds_outputs) {
    for (const SourceFile& file : solution.source.files) hash.add(file.name).add(file.content);
  } else {
    hash.add(builder_.fingerprint(solution.source));
  }
  if (task.sanitizes && solution.language != nullptr) hash.add(describe_variants(*solution.language));
  hash.add(solution.profile == Profile::tool ? "tool" : "submission");
  return hash.finish().substr(0, kKeyLength);
}

std::string Keys::tools(const Task& task, const std::vector<ProgramSpec>& programs) {
  Fingerprint hash;
  hash.add(tasks_.get(task.name, [&] { return hash_task(task); }));
  for (const ProgramSpec& program : programs) add_program(hash, builder_, task, program);
  for (const auto& [language, driver] : task.build.drivers) {
    for (const SourceFile& file : read_source_files(driver.folder)) hash.add(language).add(file.name).add(file.content);
  }
  return hash.finish().substr(0, kKeyLength);
}

const Keys::TestKey& Keys::test_key(const Task& task, std::size_t index) {
  return tests_.get(std::to_string(index) + " " + task.name, [&] {
    const TestCase& test = task.tests[index];
    std::string versions = version_of(open_file(test.input).get()) + version_of(open_file(test.answer).get());
    return TestKey{hash_of_test(task, index).substr(0, kKeyLength), std::move(versions)};
  });
}

const std::string& Keys::test(const Task& task, std::size_t index) { return test_key(task, index).key; }

bool Keys::is_current(const Task& task, std::size_t index, int input, int answer) {
  return test_key(task, index).versions == version_of(input) + version_of(answer);
}

}  // namespace gavel

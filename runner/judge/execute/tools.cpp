#include "runner/judge/execute/tools.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/sandbox/second_run.hpp"

namespace gavel {
namespace {

constexpr int kMostBuildTries = 3;

// In the words of g++ and of clang++.
bool lacks_testlib(const Build& build) {
  return !build.program &&
         (contains(build.log, "testlib.h: No such file") || contains(build.log, "testlib.h' file not found"));
}

}  // namespace

Build Tools::build(Box& box, const Task& task, const ProgramSpec& spec, bool with_driver) {
  if (auto ready = spec.binary.empty() ? nullptr : ready_built(spec.binary)) return {ready};
  Source source = runnable_source(task, spec, builder_.languages());
  const Language* language = source.uses_scripts() ? nullptr : language_of(source, builder_.languages());
  if (with_driver && language != nullptr) add_driver(task, *language, source, true);
  Build made = builder_.build(box, source, {.time = std::max(task.limits.compile_time, Seconds(60))});
  if (lacks_testlib(made)) {
    made.error =
        "testlib.h is missing, and gavel has no copy; put the one from github.com/MikeMirzayanov/testlib beside the "
        "program, or in the problem's folder";
  }
  return made;
}

int Tools::count_try(const std::string& key) {
  const std::lock_guard lock(mutex_);
  return ++tries_[key];
}

std::shared_ptr<const Program> Tools::get(Box& box, const Task& task, Role role, const ProgramSpec& spec,
                                          bool with_driver) {
  const auto failure = [&](std::string_view cause) {
    return fmt::format("the {} {} cannot be built: {}", to_text(role), spec.path.string(), cause);
  };
  // One solution may serve several problems, each with a driver of its own.
  const std::string key = fmt::format("{} {} {}", with_driver ? "for " + task.name : "",
                                      spec.convention == Convention::dmoj, spec.path.string());
  const auto make = [&] {
    Build made = build(box, task, spec, with_driver);
    if (made.hit_limit && count_try(key) < kMostBuildTries) throw MachineTrouble(made.error);
    return made;
  };
  const Build* built = nullptr;
  try {
    built = again_after_trouble(box, [&] { return &builds_.get(key, make); });
  } catch (const MachineTrouble& trouble) {
    throw MachineTrouble(failure(trouble.what()));
  } catch (const JudgeError& error) {
    throw JudgeError(failure(error.what()));
  }
  if (!built->program) throw JudgeError(failure(built->error));
  return built->program;
}

}  // namespace gavel

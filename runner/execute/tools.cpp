#include "runner/execute/tools.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/sandbox/second_run.hpp"

namespace gavel {

Build Tools::build(Box& box, const Problem& problem, Role role, const ProgramSpec& spec) {
  if (auto ready = spec.binary.empty() ? nullptr : ready_built(spec.binary)) return {ready};
  const CompileLimits limits{.time = std::max(problem.limits.compile_time, Seconds(60))};
  const Source alone = runnable_source(problem, spec, builder_.languages());
  Source source = alone;
  const Language* language = alone.uses_scripts() ? nullptr : language_of(alone, builder_.languages());
  const bool driven =
      role == Role::reference && language != nullptr && add_driver(problem, *language, source) != nullptr;
  Build built = builder_.build(box, source, limits);
  // The reference may be a whole program, whose main function clashes with the driver's. Nothing links without one.
  if (!built.program && !built.hit_limit && driven && !language->link.empty()) {
    if (Build whole = builder_.build(box, alone, limits); whole.program || whole.hit_limit) built = std::move(whole);
  }
  // A compiler that runs into a limit with a quiet machine to itself will do so again.
  if (built.doubtful || (built.hit_limit && box.turn() != Box::Turn::kAlone)) throw MachineTrouble(built.error);
  return built;
}

std::shared_ptr<const Program> Tools::get(Box& box, const Problem& problem, Role role, const ProgramSpec& spec) {
  const auto failure = [&](std::string_view cause) {
    return fmt::format("the {} {} cannot be built: {}", to_text(role), spec.path.string(), cause);
  };
  const std::string key = fmt::format("{} {}", to_text(role), spec.path.string());
  const Build* built = nullptr;
  try {
    built =
        again_after_trouble(box, [&] { return &builds_.get(key, [&] { return build(box, problem, role, spec); }); });
  } catch (const MachineTrouble& trouble) {
    throw MachineTrouble(failure(trouble.what()));
  } catch (const JudgeError& error) {
    throw JudgeError(failure(error.what()));
  }
  if (!built->program) throw JudgeError(failure(built->error));
  return built->program;
}

}  // namespace gavel

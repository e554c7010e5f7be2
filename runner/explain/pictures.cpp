#include "runner/explain/pictures.hpp"

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"

namespace gavel {
namespace {

constexpr Seconds kDrawingTime{10};
constexpr std::size_t kMostPictures = 8;

// Empty for a file that is no picture for us to show.
std::string media_type(const fs::path& file) {
  const std::string name = file.filename();
  if (!name.starts_with("judgeimage") && !name.starts_with("teamimage")) return {};
  const std::string extension = to_lower(file.extension().native());
  if (extension == ".svg") return "image/svg+xml";
  if (extension == ".jpg" || extension == ".jpeg") return "image/jpeg";
  return extension == ".png" || extension == ".gif" || extension == ".webp" ? "image/" + extension.substr(1) : "";
}

void visualize(Box& box, const Trial& trial, int output, const fs::path& feedback) {
  const Program& program = trial.tools.get(box, trial.problem, *trial.problem.visualizer, "visualizer");
  TestCase test = trial.test;
  test.checker_arguments = test.visualizer_arguments;
  Command command = checker_command({trial.tools, trial.problem, test, trial.input, trial.answer}, program,
                                    Convention::kattis, box.fresh_inbox(), feedback, {});
  command.limits.cpu = std::min(command.limits.cpu, kDrawingTime);
  command.limits.wall = command.limits.cpu + Seconds(1);
  if (output >= 0) rewind(output);
  command.input = output;
  Outcome outcome = box.run(command);
  // Visualizers that are made from a validator exit as one does.
  if (outcome.exited_with(0) || outcome.exited_with(42) || outcome.exited_with(43)) return;
  outcome.errors = program.without_folder(outcome.errors);
  throw JudgeError("the visualizer " + describe_ending(outcome, command.limits));
}

}  // namespace

Drawn draw_pictures(Box& box, const Trial& trial, int output, const fs::path& feedback, Bytes limit) {
  Drawn drawn;
  try {
    if (trial.problem.visualizer) visualize(box, trial, output, feedback);
  } catch (const std::runtime_error& error) {
    drawn.fault = error.what();
  }
  Bytes total;
  for (const fs::path& path : list_folder(feedback)) {
    const std::string type = media_type(path);
    if (type.empty() || !is_file(path) || drawn.pictures.size() == kMostPictures) continue;
    const Fd file = open_file(path);
    const Bytes size = size_of(file.get());
    if (total + size > limit) {
      drawn.fault = path.filename().string() + " takes the pictures past " + to_text(limit);
    } else if (size.count > 0) {
      total = total + size;
      drawn.pictures.push_back({path.filename(), type, read_whole(file.get())});
    }
  }
  return drawn;
}

}  // namespace gavel

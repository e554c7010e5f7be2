#include "runner/judge/evidence/pictures.hpp"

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

void visualize(const Executor& executor, const OpenTest& test, int output, const fs::path& feedback) {
  ToolCall call{.role = Role::visualizer,
                .program = executor.task.visualizer.value(),
                .arguments = test.settings.visualizer_arguments,
                .input = output,
                .folder = feedback,
                .time = kDrawingTime};
  pass_test_files(executor.box, test, Convention::kattis, {}, call);
  const ToolRun run = run_tool(executor, call);
  // Visualizers that are made from a validator exit as one does.
  if (run.outcome.exited_with(0) || run.outcome.exited_with(42) || run.outcome.exited_with(43)) return;
  throw JudgeError("the visualizer " + run.ending());
}

}  // namespace

Drawn draw_pictures(const Executor& executor, const OpenTest& test, int output, const fs::path& feedback, Bytes limit) {
  Drawn drawn;
  try {
    if (executor.task.visualizer) visualize(executor, test, output, feedback);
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

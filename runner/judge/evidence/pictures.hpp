#pragma once

#include "runner/judge/execute/checker.hpp"
#include "runner/model/evidence.hpp"

namespace gavel {

struct Drawn {
  std::vector<Picture> pictures;
  std::string fault;  // why one is missing
};

// Runs the problem's output visualizer, if it has one, in the folder where the checker has left its `feedback`. Then
// takes the judgeimage.* and teamimage.* files that either wrote, up to `limit` in all. `output` is -1 if there is
// none. The visualizer's failure is only a fault in the result.
Drawn draw_pictures(const Executor& executor, const OpenTest& test, int output, const fs::path& feedback, Bytes limit);

}  // namespace gavel

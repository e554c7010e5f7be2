#pragma once

#include "runner/model/results.hpp"
#include "runner/report/template.hpp"

namespace gavel {

// Lists the submission's files in `view`, as far as there is room. Returns whether the line of its cause is among them.
bool add_sources(View& view, const SubmissionResult& result);

}  // namespace gavel

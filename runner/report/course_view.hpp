#pragma once

#include "runner/model/standings.hpp"
#include "runner/report/template.hpp"

namespace gavel {

// The values for course.html: changed and adjusted marks, copies and warnings.
void add_course(View& view, const Results& results);

}  // namespace gavel

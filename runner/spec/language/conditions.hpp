#pragma once

#include "runner/spec/language/model.hpp"

namespace gavel::spec {

// Tells each value of the later checks that it decides, so that a writer can choose it to pass them. A check on a
// running total becomes a Budget. What cannot be brought forward is left to trying again.
void bring_checks_forward(Description& description);

}  // namespace gavel::spec

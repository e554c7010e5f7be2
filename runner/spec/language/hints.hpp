#pragma once

#include "runner/spec/language/model.hpp"

namespace gavel::spec {

// A parser's last step. It numbers the steps, and works out their Hints and the budgets.
void add_hints(Description& description);

}  // namespace gavel::spec

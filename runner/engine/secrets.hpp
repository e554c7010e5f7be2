#pragma once

#include "runner/engine/prepare.hpp"
#include "runner/model/results.hpp"

namespace gavel {

// Makes what contestants are shown of these results quote nothing of a problem's harness or suite.
void keep_secrets(Results& results, std::span<const ReadyProblem> problems, const Languages& languages);

}  // namespace gavel

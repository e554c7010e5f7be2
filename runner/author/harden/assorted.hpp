#pragma once

#include "runner/author/harden/choose.hpp"

namespace gavel {

// A shrunk input catches little but its own program. For the mistakes that nobody has made yet, this adds inputs as
// they were generated, until there are `wanted` tests: of every size, with unlike answers, and hard for the `caught`
// suspects.
void add_assorted(const Lineup& lineup, const std::vector<AnsweredInput>& inputs,
                  const std::vector<std::size_t>& caught, std::size_t wanted, const HuntOptions& options,
                  std::vector<NewTest>& tests);

}  // namespace gavel

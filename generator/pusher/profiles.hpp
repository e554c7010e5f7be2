#pragma once

#include <vector>

#include "generator/common/profile.hpp"

namespace pusher {

// The profiles of `pusher`. Every file is fair, and none needs a merge past 26: see survey.hpp.
const std::vector<gavel::Profile>& fair_profiles();

// The profiles of `pusherhard`.
const std::vector<gavel::Profile>& hard_profiles();

}  // namespace pusher
